// The messages under a form's buttons, and answers that were never sent.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Refusal, REFUSALS } from "../../answer/refusal.ts";
import type { TurnView } from "../../session/turns/view_types.ts";
import type { Row } from "../../session/types.ts";
import { CopyLine, useCopy } from "./copy.tsx";
import { draftKey, markSent, type SavedDraft, saveDraft, sending, useDrafts } from "./drafts.ts";
import { Text } from "./markdown.tsx";
import type { Answering } from "./use_answer.ts";

/** Why a request cannot be answered here. For a closed session it adds the resume command. */
export function WhyNot({ refusal, row }: { refusal: Refusal; row: Row }): VNode {
  const isUnreachable = refusal === "no-route" || refusal === "not-listening";
  const resume = (refusal === "closed" || (isUnreachable && row.closed !== false)) && row.resume;
  return (
    <div class="why-not">
      <p>{REFUSALS[refusal]}</p>
      {resume && isUnreachable && <p>If its window is closed, run this in a terminal first:</p>}
      {resume && <CopyLine text={resume} what="command" />}
    </div>
  );
}

/** What became of the last attempt, and why the request cannot be answered. */
export function AnswerStatus({ answer, row }: { answer: Answering; row: Row }): VNode {
  const { failure, refusal, isSent } = answer;
  const box = useRef<HTMLDivElement>(null);
  const wasSending = useRef(false);
  useLayoutEffect(() => {
    if (wasSending.current && !isSent) box.current!.scrollIntoView({ block: "nearest" });
    wasSending.current = answer.isSending;
  }, [answer.isSending]);
  // An unconfirmed answer also counts as "already sent". The failure says that more exactly.
  const showsRefusal = refusal && !isSent && !(failure && refusal === "already-sent") &&
    failure !== REFUSALS[refusal];
  return (
    <div class="answer-status" ref={box}>
      {isSent && <p class="sent">Your answer was sent.</p>}
      {failure && <p role="alert">{failure}</p>}
      {showsRefusal && <WhyNot refusal={refusal} row={row} />}
    </div>
  );
}

/** Whether a later prompt in the conversation holds a draft whose delivery was not confirmed. */
function hasArrived({ tried, text, at }: SavedDraft, turns: readonly TurnView[]): boolean {
  return Boolean(tried && text) &&
    turns.some(({ ts, prompt }) => Date.parse(ts ?? "") >= at && prompt.includes(text));
}

interface LeftoversProps {
  row: Row;
  /** The ids of the requests whose forms are on the page. */
  shown: string[];
  turns: TurnView[];
}

/** Drafts whose request closed before they were sent. They stay until the user discards them. */
export function Leftovers({ row, shown, turns }: LeftoversProps): VNode {
  const copy = useCopy();
  const idle = [...useDrafts(row)].filter(([key]) => !sending.has(key));
  useEffect(() => {
    for (const [key, saved] of idle) if (hasArrived(saved, turns)) markSent(key);
  });
  const left = idle.filter(([key, { text, copied }]) =>
    text && !copied && !shown.some((id) => draftKey(row, id) === key)
  );
  return (
    <>
      {left.map(([key, { text, tried }]) => (
        <div key={key} class="notice leftover" role="status">
          <p>{tried ? REFUSALS.unconfirmed : "The conversation moved on before this was sent:"}</p>
          <Text as="pre" text={text} />
          <div class="send">
            <button type="button" onClick={() => copy("answer", { text })}>Copy it</button>
            <button type="button" onClick={() => saveDraft(key, null)}>Discard</button>
          </div>
        </div>
      ))}
    </>
  );
}
