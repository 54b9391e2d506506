// Parts a streaming message into text to show at once and blocks that may be a card. What is
// decided at a line depends only on the lines up to it, so the way a message is cut into batches
// cannot change the screen. Every batch runs this, so it loads none of the card rules.

import { type Blocks, noBlocks } from "../card/blocks.ts";
import { type Heading, headingAt, isRule } from "../card/headings.ts";
import { isBlank, type Line, scanLines } from "../card/lines.ts";
import { markerOf } from "../card/markers.ts";

/** Some of a message, ready to be drawn. */
export interface Piece {
  /** `marked` and `unmarked` were held back as a possible card. */
  kind: "text" | "marked" | "unmarked";
  /** As written, with its line ends and without marker lines. */
  text: string;
  /** Where it starts and ends in the message. */
  start: number;
  end: number;
}

/** All that matters of a message's start, at a line end where nothing is held back. */
export interface Checkpoint {
  blocks: Blocks;
  hasText: boolean;
}

interface Hold {
  kind: "marked" | "unmarked";
  /** The level of the first section's title; `null` until there is one. */
  level: number | null;
  text: string;
  start: number;
  /** A rule has been seen that no section has followed yet. */
  divided: boolean;
  /** Some reply stands above it, so that what follows is still the card. */
  closesMessage: boolean;
}

/** Whether a line lies beyond the card that is being held. */
function endsCard(hold: Hold, line: Line, heading: Heading | null): boolean {
  if (hold.level === null || heading?.section || isBlank(line) || isRule(line)) return false;
  if (hold.kind === "unmarked") return hold.divided || heading !== null;
  return !hold.closesMessage && (hold.divided || (heading !== null && heading.level <= hold.level));
}

/** Without a marker, only this title is rare enough in ordinary replies to be worth a wait. */
function opensUnmarked(heading: Heading | null): boolean {
  return heading?.section === "latest" && heading.level === 2;
}

/**
 * The pieces that a message's text from `from` on lets us draw. An unfinished last line, and a
 * card that may go on, wait unless this is the `final` batch. With `after`, the text is only what
 * follows that checkpoint.
 */
export function readPieces(
  message: string,
  { from, final, after }: { from: number; final: boolean; after?: Checkpoint },
): { pieces: Piece[]; checkpoint: Checkpoint | null } {
  const blocks = after ? { ...after.blocks, containers: [...after.blocks.containers] } : noBlocks();
  const isWhole = message.endsWith("\n");
  // The empty line after a closing line end has yet to be written.
  const lines = scanLines(isWhole ? message.replace(/\r?\n$/, "") : message, blocks);
  const pieces: Piece[] = [];
  let hasText = after?.hasText ?? false;
  let hold = null as Hold | null;
  for (const [index, line] of lines.entries()) {
    const start = index ? line.start : 0;
    const end = lines[index + 1]?.start ?? message.length;
    // A last CR may be half of a CRLF, so a line is whole only at its LF or at a later character.
    const wholeAt = end > start && message[end - 1] === "\n" ? end : end + 1;
    if (wholeAt > message.length && !final) break;
    const emit = (kind: Piece["kind"], text: string, at: number): void => {
      if (wholeAt > from) pieces.push({ kind, text, start: hold?.start ?? start, end: at });
    };
    const marker = markerOf(line);
    const heading = headingAt([line], 0);
    if (hold && (marker === "card" || (!marker && endsCard(hold, line, heading)))) {
      // A card that another follows is no longer the card, and an unmarked one must be the tail.
      emit(hold.kind === "marked" && !marker ? "marked" : "text", hold.text, start);
      hold = null;
    }
    if (marker === "card" || (!hold && opensUnmarked(heading))) {
      const kind = marker ? "marked" : "unmarked";
      hold = { kind, level: null, text: "", start, divided: false, closesMessage: hasText };
    }
    if (marker) continue;
    hasText ||= !isBlank(line);
    if (!hold) {
      emit("text", message.slice(start, end), end);
      continue;
    }
    hold.text += message.slice(start, end);
    if (heading?.section) hold.level ??= heading.level;
    hold.divided = isRule(line) || (hold.divided && !heading?.section);
    if (hold.level === null && !isBlank(line) && !isRule(line)) {
      emit("text", hold.text, end);
      hold.text = "";
    }
  }
  if (final && hold) {
    pieces.push({ kind: hold.kind, text: hold.text, start: hold.start, end: message.length });
  }
  return { pieces, checkpoint: isWhole && !hold ? { blocks, hasText } : null };
}

/** The pieces alone. */
export function piecesOf(message: string, span: { from: number; final: boolean }): Piece[] {
  return readPieces(message, span).pieces;
}
