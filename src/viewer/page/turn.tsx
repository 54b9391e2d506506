import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pageLayout, repeatsRequest } from "../../render/layout.ts";
import { ago } from "../../render/words.ts";
import type { Side, TurnView } from "../../session/turns/view_types.ts";
import type { Row } from "../../session/types.ts";
import { Clamped } from "./clamped.tsx";
import { draftKey, readDraft } from "./drafts.ts";
import { Parts } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { TurnTools } from "./turn_tools.tsx";

const PROMPT_CLAMP = 280;

interface Props {
  turn: TurnView;
  row: Row;
  /** Replaces the questions while this turn has the open card. */
  form?: VNode;
  /** Whether the address names this turn, so that it is scrolled into view. */
  isTarget: boolean;
  now: number;
  openLog(): void;
}

/** A prompt and the agent's reply. */
export function Turn({ turn, row, form, isTarget, now, openLog }: Props): VNode {
  const [chosen, flip] = useState<Side | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (!isTarget) return;
    heading.current!.scrollIntoView();
    heading.current!.focus();
  }, [isTarget]);
  const { card, prompt, ts } = turn;
  const { emojis } = row;
  const side = card ? chosen ?? turn.openOn : "original";
  const parts = pageLayout(turn, { side, emojis }).filter((part) => !repeatsRequest(part, row));
  const saved = readDraft(draftKey(row, turn.record ?? ""));
  const picks = saved?.isSent ? saved.draft.choices : undefined;
  const questions = card?.questions.length
    ? <Questions questions={card.questions} picks={picks} />
    : null;
  const unstored = card && side === "original" && !turn.blocks.length;
  const hasReply = form || parts.some(({ type }) => type !== "remark");
  return (
    <article class="turn">
      <h2 class="when" ref={heading} tabIndex={-1}>
        {prompt ? "You asked" : "The agent wrote"} {ts && <time dateTime={ts}>{ago(ts, now)}</time>}
      </h2>
      {prompt && (
        <div class="prompt">
          <Clamped text={prompt} max={PROMPT_CLAMP} noun="message" />
        </div>
      )}
      {!hasReply && <Parts parts={parts} questions={null} />}
      {hasReply && (
        <div class="sheet">
          <TurnTools
            turn={turn}
            side={side}
            emojis={emojis}
            flip={flip}
            openLog={openLog}
          />
          {unstored && <p class="aside">Only the card of this reply is available.</p>}
          <Parts parts={parts} questions={form ?? questions} />
        </div>
      )}
    </article>
  );
}
