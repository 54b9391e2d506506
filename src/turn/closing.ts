// Which message of a turn is its reply. Agents write a card, call one more tool, and then add
// nothing or a line such as "Notes saved."

import { hasQuestionMark } from "../card/inline.ts";
import { isArchiveRung } from "../card/ladder.ts";
import { processReply } from "../card/process.ts";
import type { Card } from "../card/types.ts";
import type { Step } from "../transcript/model.ts";

/** More text than this after a card is a reply of its own. */
const MAX_AFTERWORD_CHARS = 200;
const TROUBLE = /\b(?:fail\w*|error|denied|rejected|unable|cannot|not|please|but)\b|n['’]t\b/i;

/** Whether a turn's last message is so slight that a card before it would still stand. */
export function isSlight(text: string | null): boolean {
  return text === null || (text.length <= MAX_AFTERWORD_CHARS && !text.includes("PLAIN_SPEAK"));
}

/** A card that needs nobody does not cover a later question, or word of a failure. */
function isOvertaken({ action, questions }: Card, after: string): boolean {
  const needsNobody = questions.length === 0 &&
    (action?.id === "wait" || isArchiveRung(action?.id));
  return needsNobody && (hasQuestionMark(after) || TROUBLE.test(after));
}

/** Among a round's messages, an earlier one whose card stands, and what was said after it. */
export function earlierCard(messages: readonly string[]): { at: number; after: string } | null {
  let after = "";
  for (let at = messages.length - 1; at >= 0 && isSlight(after); at--) {
    const { card } = processReply(messages[at]!);
    if (card) return isOvertaken(card, after) ? null : { at, after };
    after = `${messages[at]}\n\n${after}`.trim();
  }
  return null;
}

/** The indexes of the messages before step `end`, since the user or a hook last spoke. */
export function messagesBefore(steps: readonly Step[], end: number): number[] {
  const before = steps.slice(0, end);
  const start = before.findLastIndex(({ kind }) => kind === "steer" || kind === "redrive");
  return before.flatMap(({ kind }, index) => kind === "text" && index > start ? [index] : []);
}
