import { advance, type Blocks, noBlocks } from "./blocks.ts";
import { stripControls } from "./controls.ts";
import { hasQuestionMark } from "./inline.ts";

/** One line of a reply. */
export interface Line {
  /** As written, without its line end. */
  text: string;
  /**
   * Without control characters. Every rule reads this, so that stripping them from a stored
   * reply cannot reveal a marker or move a fence.
   */
  clean: string;
  /** Where `text` starts in the source. */
  start: number;
  /** Where `text` ends in the source. */
  end: number;
  /** Indented code, or part of a fenced block, its fences included. */
  code: boolean;
  /** Starts with `>`. */
  quoted: boolean;
}

const BOM = "\ufeff";

function withoutControls(text: string): string {
  return /[^\t -~]/.test(text) ? stripControls(text).replaceAll(BOM, "") : text;
}

/**
 * Splits a text at LF, CRLF or CR, in linear time. A line's fields depend only on that line and
 * the ones before it. A text that ends in a line break ends in one empty line. `blocks` is the
 * state before the first line, and is updated in place.
 */
export function scanLines(source: string, blocks: Blocks = noBlocks()): Line[] {
  const lines: Line[] = [];
  let start = source.startsWith(BOM) ? 1 : 0;
  for (const text of source.slice(start).split(/\r\n?|\n/)) {
    const end = start + text.length;
    const clean = withoutControls(text);
    const code = advance(blocks, clean);
    lines.push({ text, clean, start, end, code, quoted: /^[ \t]*>/.test(clean) });
    start = end + (source.startsWith("\r\n", end) ? 2 : 1);
  }
  return lines;
}

/** Whether a line is neither code nor quoted, so that it may be a marker or a heading. */
export function isProse(line: Line): boolean {
  return !line.code && !line.quoted;
}

export function isBlank(line: Line): boolean {
  return line.clean.trim() === "";
}

/** Whether some lines ask anything, outside code and quotes. */
export function holdsQuestion(lines: readonly Line[]): boolean {
  return lines.some((line) => isProse(line) && hasQuestionMark(line.clean));
}

/** The lines as written, joined by LF. */
export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

/** The lines without the blank ones at either end. */
export function trimLines(lines: readonly Line[]): Line[] {
  const hasText = (line: Line) => !isBlank(line);
  return lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
}
