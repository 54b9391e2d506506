// Splits a streaming message into text to show at once and blocks that may be a card. Each line is
// classified from the lines up to it, so the screen does not depend on where batches are cut.
// This runs for every batch, so it imports none of the card rules.

import { type Blocks, noBlocks } from "../card/blocks.ts";
import { type Heading, headingAt, isRule } from "../card/headings.ts";
import { isBlank, type Line, scanLines } from "../card/lines.ts";
import { markerOf } from "../card/markers.ts";

/** A part of a message that is ready to be drawn. */
export interface Piece {
  /** `marked` and `unmarked` were held back as a possible card. */
  kind: "text" | "marked" | "unmarked";
  /** As written, with its line ends and without marker lines. */
  text: string;
  /** Where it starts and ends in the message. */
  start: number;
  end: number;
}

/** The scanner's state at a line end where nothing is buffered. Scanning can resume from it. */
export interface Checkpoint {
  blocks: Blocks;
  hasText: boolean;
}

/** Lines that are buffered because they may be a card. */
interface BufferedCard {
  kind: "marked" | "unmarked";
  /** The level of the first section's title; `null` until there is one. */
  level: number | null;
  text: string;
  start: number;
  /** Whether a horizontal rule has been seen since the last section. */
  divided: boolean;
  /** There is text above the card, so the card runs to the end of the message. */
  closesMessage: boolean;
}

/** Whether a line lies beyond the card that is being held. */
function endsCard(buffer: BufferedCard, line: Line, heading: Heading | null): boolean {
  if (buffer.level === null || heading?.section || isBlank(line) || isRule(line)) return false;
  if (buffer.kind === "unmarked") return buffer.divided || heading !== null;
  return !buffer.closesMessage &&
    (buffer.divided || (heading !== null && heading.level <= buffer.level));
}

/** Without a marker, only this title is rare enough in ordinary replies to justify buffering. */
function opensUnmarked(heading: Heading | null): boolean {
  return heading?.section === "latest" && heading.level === 2;
}

/**
 * The pieces that become drawable with the text from offset `from`. An unfinished last line and an
 * unfinished card are left out, unless this is the `final` batch. With `after`, `message` is only
 * the text after that checkpoint.
 */
export function readPieces(
  message: string,
  { from, final, after }: { from: number; final: boolean; after?: Checkpoint },
): { pieces: Piece[]; checkpoint: Checkpoint | null } {
  const blocks = after ? { ...after.blocks, containers: [...after.blocks.containers] } : noBlocks();
  const endsInNewline = message.endsWith("\n");
  // A trailing newline does not begin an empty line, since that line's text has not arrived yet.
  const lines = scanLines(endsInNewline ? message.replace(/\r?\n$/, "") : message, blocks);
  const pieces: Piece[] = [];
  let hasText = after?.hasText ?? false;
  let buffer = null as BufferedCard | null;
  for (const [index, line] of lines.entries()) {
    const start = index ? line.start : 0;
    const end = lines[index + 1]?.start ?? message.length;
    // A last CR may be half of a CRLF, so a line is whole only at its LF or at a later character.
    const wholeAt = end > start && message[end - 1] === "\n" ? end : end + 1;
    if (wholeAt > message.length && !final) break;
    const emit = (kind: Piece["kind"], text: string, at: number): void => {
      if (wholeAt > from) pieces.push({ kind, text, start: buffer?.start ?? start, end: at });
    };
    const marker = markerOf(line);
    const heading = headingAt([line], 0);
    if (buffer && (marker === "card" || (!marker && endsCard(buffer, line, heading)))) {
      // Only the last card counts, and an unmarked card must end the message.
      emit(buffer.kind === "marked" && !marker ? "marked" : "text", buffer.text, start);
      buffer = null;
    }
    if (marker === "card" || (!buffer && opensUnmarked(heading))) {
      const kind = marker ? "marked" : "unmarked";
      buffer = { kind, level: null, text: "", start, divided: false, closesMessage: hasText };
    }
    if (marker) continue;
    hasText ||= !isBlank(line);
    if (!buffer) {
      emit("text", message.slice(start, end), end);
      continue;
    }
    buffer.text += message.slice(start, end);
    if (heading?.section) buffer.level ??= heading.level;
    buffer.divided = isRule(line) || (buffer.divided && !heading?.section);
    if (buffer.level === null && !isBlank(line) && !isRule(line)) {
      emit("text", buffer.text, end);
      buffer.text = "";
    }
  }
  if (final && buffer) {
    pieces.push({ kind: buffer.kind, text: buffer.text, start: buffer.start, end: message.length });
  }
  return { pieces, checkpoint: endsInNewline && !buffer ? { blocks, hasText } : null };
}

/** {@linkcode readPieces} without the checkpoint. */
export function piecesOf(message: string, span: { from: number; final: boolean }): Piece[] {
  return readPieces(message, span).pieces;
}
