import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pageLayout } from "../../render/layout.ts";
import { ago } from "../../render/words.ts";
import type { Side, TurnView } from "../../session/turns/view_types.ts";
import { Clamped } from "./clamped.tsx";
import { Parts } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { TurnTools } from "./turn_tools.tsx";

const PROMPT_CLAMP = 280;

interface Props {
  turn: TurnView;
  /** Whether the banner shows the question or plan that this turn waits on. */
  inBanner: boolean;
  /** Takes the place of its questions, while it holds the open card. */
  form?: VNode;
  emojis: boolean;
  now: number;
  openDecisions(): void;
}

/** A prompt and what came of it. */
export function Turn({ turn, inBanner, form, emojis, now, openDecisions }: Props): VNode {
  const [chosen, flip] = useState<Side | null>(null);
  const { card, prompt, ts } = turn;
  const side = card ? chosen ?? turn.openOn : "original";
  const parts = pageLayout(turn, { side, emojis })
    .filter((part) => !(inBanner && part.type === "asked" && part.waiting));
  const questions = card && card.questions.length > 0 && <Questions questions={card.questions} />;
  const unstored = card && side === "original" && !turn.blocks.length;
  return (
    <article class="turn">
      <h2 class="when">
        {prompt ? "You asked" : "The agent wrote"} {ts && <time dateTime={ts}>{ago(ts, now)}</time>}
      </h2>
      {prompt && (
        <div class="prompt">
          <Clamped text={prompt} max={PROMPT_CLAMP} noun="message" />
        </div>
      )}
      {(form || parts.length > 0) && (
        <div class="sheet">
          <TurnTools
            turn={turn}
            side={side}
            emojis={emojis}
            flip={flip}
            openDecisions={openDecisions}
          />
          {unstored && <p class="aside">There is no text here besides the card.</p>}
          <Parts parts={parts} questions={form ?? questions} />
        </div>
      )}
    </article>
  );
}
