// Draws a buffered card. This imports the card rules, so only a batch that ends a card loads it.

import { joinLines, scanLines, trimLines } from "../card/lines.ts";
import { markerOf } from "../card/markers.ts";
import { processReply } from "../card/process.ts";
import { splitMessage } from "../card/split.ts";
import type { Card, CardOptions, Result } from "../card/types.ts";
import { afterword } from "../turn/afterword.ts";
import { joinRepair } from "../turn/join.ts";
import { compactCard } from "./compact_card.ts";
import type { Piece } from "./pieces.ts";

/** The settings and context for drawing a card. */
export interface DrawOptions extends CardOptions {
  emojis: boolean;
  /** The screen has a button for the full reply, so a card alone needs no hint. */
  hasFlip?: boolean;
  /** For a repair reply, returns its card as joined to the first reply. */
  repaired?(message: string, own: Result): Card | null;
}

const HINT = "*Press ctrl+o for the full reply.*";

function cardOf(message: string, result: Result, options: DrawOptions): Card | null {
  const own = result.card;
  const joined = own && options.repaired?.(message, result);
  if (!own || !joined) return own;
  // If a repair reply's card leaves out the open questions, they are still drawn on it.
  const { action, questions } = joined;
  return questions.length > 0 && own.questions.length === 0
    ? { ...own, action, questions }
    : joined;
}

/** Draws a piece as its mended card and any text after it. Other pieces stay as written. */
export function drawPiece(piece: Piece, message: string, options: DrawOptions): string {
  if (piece.kind === "text") return piece.text;
  const soFar = message.slice(0, piece.end);
  const result = processReply(soFar, options);
  const { written } = splitMessage(scanLines(soFar));
  const beginsInPiece = written && written.start >= piece.start;
  // The card may look incomplete only because the rest of it is later in the message.
  const isPartial = piece.end < message.length && result.repair;
  const card = beginsInPiece && !isPartial ? cardOf(soFar, result, options) : null;
  if (!card || !written) return piece.text;
  const after = joinLines(
    trimLines(scanLines(soFar.slice(written.end)).filter((line) => !markerOf(line))),
  );
  const parts = [compactCard(card, options), after].filter(Boolean);
  // The blank line keeps the card out of a list or a table above it.
  return `\n${parts.join("\n\n")}${piece.end < message.length ? "\n\n" : ""}`;
}

/** A whole message as its card alone, or `null` if the reader needs all of it. */
export function drawCardAlone(message: string, options: DrawOptions): string | null {
  const result = processReply(message, options);
  const card = cardOf(message, result, options);
  if (!card || result.gate || card.action?.id === "view-original") return null;
  // Text in a repair reply may correct the first reply, so it must stay visible.
  if (card !== result.card && afterword(result.reply)) return null;
  const needsHint = !options.hasFlip && result.reply.trim() !== "";
  return compactCard(card, options) + (needsHint ? `\n\n${HINT}` : "");
}

/** The card after a repair, or `null` if `repairReply` is a new reply. */
export function cardAfterRepair(
  firstReply: string,
  repairReply: string,
  options: CardOptions,
): Card | null {
  return joinRepair({ firstReply, answer: repairReply, usedTool: false }, options)?.result.card ??
    null;
}
