// Tracks the messages that stream in this process. Claude Code turns each message into a screen
// row that has a different id and holds only the text that we showed. So a row is matched to its
// message by that text.

import type { Message, Screen } from "./state.ts";

/** The message with this id, which is added if it is new. */
export function messageOf({ messages }: Screen, id: string, firstReply: string | null): Message {
  const message = messages.get(id) ?? {
    text: "",
    shown: "",
    isComplete: false,
    isCutShort: false,
    firstReply,
    hasBackgroundWork: false,
    settings: null,
    batches: 0,
    checkpoint: { at: 0 },
    lastBatch: Promise.resolve(),
    row: null,
  };
  messages.set(id, message);
  return message;
}

/** The messages of the latest turn. */
export function turnMessages({ messages, messagesBeforeTurn }: Screen): Message[] {
  return [...messages.values()].slice(messagesBeforeTurn);
}

/** Records that Esc or an error ended the turn. `written` is its last text, even half a line. */
export function cutShort(screen: Screen, written: string): void {
  const last = turnMessages(screen).at(-1);
  const isStreaming = last !== undefined && !last.isComplete;
  // Claude Code sends no batch for less than a line.
  const isUnseen = !written.includes("\n") && !last?.text.trim().endsWith(written);
  if (!isStreaming && !isUnseen) return;
  const message = isStreaming ? last : messageOf(screen, `cut ${screen.messages.size}`, null);
  if (written.startsWith(message.text.trimStart())) message.text = written;
  message.isCutShort = message.text !== "";
}

/** Whether a row's text is what this message showed. After Esc, the row may lack the last batch. */
function matches({ shown, isComplete, isCutShort }: Message, text: string): boolean {
  return isComplete
    ? shown.trim() === text.trim()
    : isCutShort && shown.trim().startsWith(text.trim());
}

/** The message of a row, or `null` if the row holds the agent's own text, as after a resume. */
export function messageOfRow(
  { rows, messages }: Screen,
  row: string,
  text: string,
): Message | null {
  if (!rows.has(row)) rows.set(row, messages.size);
  // A row can appear just before its message's first batch, but no earlier.
  const candidates = [...messages.values()].slice(0, rows.get(row)! + 1);
  const known = candidates.find((message) => message.row === row);
  if (known) return matches(known, text) ? known : null;
  const found = candidates.findLast((message) => message.row === null && matches(message, text));
  if (found) found.row = row;
  return found ?? null;
}
