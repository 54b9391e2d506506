// Draws what was held back. Only a batch that ends a card loads this, and with it the card rules.

import { joinLines, scanLines } from "../card/lines.ts";
import { cardNotes } from "../card/notes.ts";
import { processReply } from "../card/process.ts";
import { splitMessage } from "../card/split.ts";
import type { Card, CardOptions, Result } from "../card/types.ts";
import { afterword } from "../turn/afterword.ts";
import { judgeAnswer } from "../turn/join.ts";
import { compactCard } from "./compact_card.ts";
import type { Piece } from "./pieces.ts";

/** What drawing a card depends on. */
export interface DrawOptions extends CardOptions {
  emojis: boolean;
  /** The screen has a button for the full reply, so a card alone needs no hint. */
  hasFlip?: boolean;
  /** If a message answers our repair request, its card as joined to the first reply. */
  repaired?(message: string, own: Result): Card | null;
}

const HINT = "*Press ctrl+o for the full reply.*";

function cardOf(message: string, result: Result, options: DrawOptions): Card | null {
  return result.card && (options.repaired?.(message, result) ?? result.card);
}

function drawCard(card: Card, { rawCard }: Result, { emojis }: DrawOptions): string {
  return compactCard(card, { emojis, notes: cardNotes({ card, rawCard }) });
}

/** A held block as its mended card, then any text after the card; or as written if it is none. */
export function drawPiece(piece: Piece, message: string, options: DrawOptions): string {
  if (piece.kind === "text") return piece.text;
  const soFar = message.slice(0, piece.end);
  const result = processReply(soFar, options);
  const own = splitMessage(scanLines(`[[PLAIN_SPEAK]]\n${piece.text}`));
  const card = own.written?.raw === result.rawCard ? cardOf(soFar, result, options) : null;
  if (!card) return piece.text;
  const parts = [drawCard(card, result, options), joinLines(own.reply)].filter(Boolean);
  // The blank line keeps the card out of a list or a table above it.
  return `\n${parts.join("\n\n")}${piece.end < message.length ? "\n\n" : ""}`;
}

/** A whole message as its card alone, or `null` if the reader needs all of it. */
export function drawCardAlone(message: string, options: DrawOptions): string | null {
  const result = processReply(message, options);
  const card = cardOf(message, result, options);
  if (!card || result.gate || card.action?.id === "view-original") return null;
  // What comes with a repair's card may take back the reply above it.
  if (card !== result.card && afterword(result.reply)) return null;
  const needsHint = !options.hasFlip && result.reply.trim() !== "";
  return drawCard(card, result, options) + (needsHint ? `\n\n${HINT}` : "");
}

/** The card that stands once `answer` has repaired `firstReply`; `null` if it is no repair. */
export function cardAfterRepair(
  firstReply: string,
  answer: string,
  options: CardOptions,
): Card | null {
  const joined = judgeAnswer({ firstReply, answer, usedTool: false }, options);
  if (joined.kind === "card") return joined.result.card;
  // A card that would close an open question is turned down, and the first card stands.
  return joined.kind === "nothing" ? processReply(firstReply, options).card : null;
}
