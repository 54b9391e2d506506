// The markdown parser is slower than linear. One cheap pass finds text that would take it seconds,
// and that text is shown unparsed.

import { isBlank, scanLines } from "../card/lines.ts";

const MAX_CHARS = 150_000;

/** Parsing time grows with the square of the inline marks and line ends in one block. */
const MAX_MARKS_SQUARED = 4000 ** 2;
const MARKS = /[*_~[\]<`]/g;

const MAX_COLUMNS = 100;
const DEEP_BLOCKS = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){25}|^[ \t]{80}/;
const MAX_OPEN_BRACKETS = 50;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Whether markdown is too large or too deeply nested to parse quickly. */
export function isCostly(source: string): boolean {
  if (source.length > MAX_CHARS) return true;
  let cost = 0;
  let block = { marks: 0, open: 0 };
  for (const line of scanLines(source)) {
    if (line.code || isBlank(line)) {
      cost += block.marks ** 2;
      block = { marks: 0, open: 0 };
      continue;
    }
    if (DEEP_BLOCKS.test(line.text) || count(line.text, /\|/g) > MAX_COLUMNS) return true;
    block.marks += 1 + count(line.text, MARKS);
    for (const bracket of line.text.match(/[[\]]/g) ?? []) {
      block.open = Math.max(0, block.open + (bracket === "[" ? 1 : -1));
      if (block.open > MAX_OPEN_BRACKETS) return true;
    }
  }
  return cost + block.marks ** 2 > MAX_MARKS_SQUARED;
}
