import { joinLines, scanLines } from "./lines.ts";
import { applyCard, replyContext } from "./mend.ts";
import { exemption } from "./repair.ts";
import { splitMessage } from "./split.ts";
import type { CardOptions, Reason, Result } from "./types.ts";

/** The largest reply that is read, in bytes of UTF-8: 1 MB. */
export const MAX_REPLY_BYTES: number = 1024 * 1024;

const MAX_BYTES_PER_UNIT = 3;

/** Whether a text is over {@linkcode MAX_REPLY_BYTES}. */
export function isTooLarge(text: string): boolean {
  if (text.length * MAX_BYTES_PER_UNIT <= MAX_REPLY_BYTES) return false;
  return text.length > MAX_REPLY_BYTES || new TextEncoder().encode(text).length > MAX_REPLY_BYTES;
}

function skipped(reason: Reason, reply: string): Result {
  return {
    outcome: "skipped",
    reason,
    reply,
    card: null,
    rawCard: null,
    gate: null,
    touches: [],
    warnings: [],
    repair: null,
  };
}

/**
 * Finds the card in an agent's reply, mends it, and says whether a repair is due. Pure, and never
 * throws. A reply over {@linkcode MAX_REPLY_BYTES} comes back unread, as `too-large`.
 */
export function processReply(text: string, options: CardOptions = {}): Result {
  if (isTooLarge(text)) return skipped("too-large", text);
  const split = splitMessage(scanLines(text));
  const context = replyContext(split.reply, options);
  if (split.written) return applyCard(split.written, context);
  const exempt = exemption(split, context);
  const reason = exempt ?? (split.hasCardMarker ? "invalid-card" : "no-card");
  const repair = exempt ? null : "missing-card";
  return { ...skipped(reason, joinLines(split.reply)), gate: context.gate, repair };
}
