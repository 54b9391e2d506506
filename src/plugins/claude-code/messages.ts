// The messages that have streamed in this process. Claude Code turns each into a row that holds
// only what we showed, under an id of its own, so the way back to the message is by that text.

import type { Settings } from "../../config/schema.ts";
import type { Checkpoint } from "../../display/pieces.ts";
import type { Batch } from "./api.ts";
import { replyUnderRepair } from "./repair.ts";

/** One message of the agent's. */
export interface Message {
  /** As written, or as the user's own display hooks left it. */
  text: string;
  /** What was shown in its place while it streamed. */
  shown: string;
  isWhole: boolean;
  /** Esc or an error ended it, and no last batch will come. */
  isCutShort: boolean;
  /** The reply that had been sent back for repair when this message began. */
  firstReply: string | null;
  /** What it streams under. With `null` it streams as written. */
  settings: Settings | null;
  batches: number;
  /** The latest point in the text at which nothing was held back. */
  read: { at: number; after?: Checkpoint };
  /** Settles once the latest batch is drawn. */
  lastBatch: Promise<unknown>;
  /** The row that it became. */
  row: string | null;
}

const messages = new Map<string, Message>();
/** Each row seen so far, and how many messages had begun by then. */
const rows = new Map<string, number>();
let begunBeforeTurn = 0;

function begin(id: string, firstReply: string | null): Message {
  const message: Message = {
    text: "",
    shown: "",
    isWhole: false,
    isCutShort: false,
    firstReply,
    settings: null,
    batches: 0,
    read: { at: 0 },
    lastBatch: Promise.resolve(),
    row: null,
  };
  messages.set(id, message);
  return message;
}

/** The message that a batch belongs to. */
export function messageOf(batch: Batch): Message {
  return messages.get(batch.message_id) ?? begin(batch.message_id, replyUnderRepair(batch));
}

/** Notes that a turn has started. */
export function beginTurn(): void {
  begunBeforeTurn = messages.size;
}

/** Notes that a turn was cut short. `written` is its last text, an unfinished line included. */
export function cutShort(written: string): void {
  const last = [...messages.values()].slice(begunBeforeTurn).at(-1);
  const isStreaming = last !== undefined && !last.isWhole;
  // Less than a line brings no batch at all.
  const isUnseen = !written.includes("\n") && !last?.text.trim().endsWith(written);
  if (!isStreaming && !isUnseen) return;
  const message = isStreaming ? last : begin(`cut ${messages.size}`, null);
  if (written.startsWith(message.text.trimStart())) message.text = written;
  message.isCutShort = message.text !== "";
}

/** Whether a row's text is what this message showed. The row may lack a batch that Esc overtook. */
function fits({ shown, isWhole, isCutShort }: Message, text: string): boolean {
  return isWhole
    ? shown.trim() === text.trim()
    : isCutShort && shown.trim().startsWith(text.trim());
}

/** The message behind a row, or `null` if the row holds the agent's own text, as after a resume. */
export function messageBehind(row: string, text: string): Message | null {
  if (!rows.has(row)) rows.set(row, messages.size);
  // A row appears with its message, at the earliest just before the first batch.
  const begun = rows.get(row)!;
  const near = [...messages.values()].slice(0, begun + 1);
  const own = near.find((message) => message.row === row);
  if (own) return fits(own, text) ? own : null;
  const found = near.findLast((message) => message.row === null && fits(message, text));
  if (found) found.row = row;
  return found ?? null;
}
