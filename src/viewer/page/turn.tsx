import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { shownBlocks } from "../../render/showing.ts";
import { ago, END_NOTES, REWRITTEN_NOTE } from "../../render/words.ts";
import type { Block, Side, TurnView } from "../../session/turns/view_types.ts";
import { Blocks } from "./blocks.tsx";
import { CardView } from "./card.tsx";
import { Clamped } from "./clamped.tsx";
import { Questions } from "./questions.tsx";
import { TurnTools } from "./turn_tools.tsx";

const PROMPT_CLAMP = 280;

interface Props {
  turn: TurnView;
  /** The blocks that the banner shows. */
  inBanner: Block[];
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
  const shown = shownBlocks(turn, side).filter((block) => !inBanner.includes(block));
  const blocks = <Blocks blocks={shown} />;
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
      {(card || form || shown.length > 0) && (
        <div class="sheet">
          <TurnTools
            turn={turn}
            showing={{ side, emojis }}
            flip={flip}
            openDecisions={openDecisions}
          />
          {card && side === "card"
            ? <CardView card={card} notes={turn.notes} emojis={emojis} />
            : blocks}
          {unstored && <p class="aside">There is no text here besides the card.</p>}
          {form ?? questions}
          {side === "card" && blocks}
          {turn.reason === "rewritten" && side === "card" && <p class="aside">{REWRITTEN_NOTE}</p>}
        </div>
      )}
      {END_NOTES[turn.end] && <p class="aside ending">{END_NOTES[turn.end]}</p>}
    </article>
  );
}
