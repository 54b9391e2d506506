// Reads a JSON Lines file from its end, for callers that cannot afford to read all of it.

import { readAt, tryOpen } from "./files.ts";
import { objectOf, parseJson, type Payload } from "./json.ts";

const FIRST_BLOCK_BYTES = 16 * 1024;
const USUAL_BLOCK_BYTES = 64 * 1024;
/** The longest line that is read, and by default also how far back a file is searched. */
const MAX_SCAN_BYTES = 64 * 2 ** 20;
const LINE_FEED = 10;

const decoder = new TextDecoder();

/** A line's text and byte offsets. `end` is after its line feed. */
export interface Line {
  text: string;
  start: number;
  end: number;
}

/** Parses a line as an object. An unfinished or damaged line gives an empty object. */
export function rowOf(line: string | undefined): Payload {
  return objectOf(parseJson(line ?? "{}"));
}

/** Blocks of whole lines before an offset, last first. It stops at a line that is too long. */
function* blocksBefore(
  file: Deno.FsFile,
  end: number,
): Generator<{ bytes: Uint8Array; start: number }> {
  for (let length = FIRST_BLOCK_BYTES; end > 0 && length <= MAX_SCAN_BYTES;) {
    const start = Math.max(0, end - length);
    const bytes = readAt(file, start, end - start);
    // The first line may have lost its start, so it is left for the next block.
    const cut = start === 0 ? 0 : bytes.indexOf(LINE_FEED) + 1 || bytes.length;
    const hasWholeLine = cut < bytes.length;
    if (!hasWholeLine || length < USUAL_BLOCK_BYTES) length *= 2;
    if (!hasWholeLine) continue;
    end = start + cut;
    yield { bytes: bytes.subarray(cut), start: end };
  }
}

/** Every line before an offset that is not blank, last first. Throws if it cannot read them all. */
export function* linesBefore(file: Deno.FsFile, end: number): Generator<Line> {
  for (const { bytes, start: blockStart } of blocksBefore(file, end)) {
    // Decoding a block at once is several times faster than decoding each line.
    const block = decoder.decode(bytes);
    const texts = block.split("\n");
    const isAscii = block.length === bytes.length;
    for (let n = texts.length - 1, length = bytes.length; n >= 0; n--) {
      const text = texts[n]!;
      const offset = isAscii
        ? length - text.length
        : n && bytes.lastIndexOf(LINE_FEED, length - 1) + 1;
      const start = blockStart + offset;
      if (/\S/.test(text)) yield { text, start, end };
      end = start;
      length = offset - 1;
    }
  }
  if (end > 0) throw new Error("A file of records has a line over 64 MB, so it cannot be read");
}

/**
 * A file's lines before an offset, last first, going about `within` bytes back.
 * A missing or unreadable file has no lines.
 */
export function* linesBackward(
  path: string | null,
  before = Infinity,
  within = MAX_SCAN_BYTES,
): Generator<string> {
  using file = tryOpen(path);
  if (!file) return;
  const size = Math.min(file.seekSync(0, Deno.SeekMode.End), before);
  for (const { bytes, start } of blocksBefore(file, size)) {
    // Most callers want only the last line or two, so lines are decoded one at a time.
    for (let to = bytes.length; to > 0;) {
      const from = bytes.lastIndexOf(LINE_FEED, to - 1) + 1;
      if (from < to) yield decoder.decode(bytes.subarray(from, to));
      to = from - 1;
    }
    if (size - start >= within) return;
  }
}

/** The rows whose line matches, last first. Only those are parsed. */
export function* rowsBackward(
  path: string | null,
  pattern: RegExp,
  within?: number,
): Generator<Payload> {
  for (const line of linesBackward(path, Infinity, within)) {
    if (pattern.test(line)) yield rowOf(line);
  }
}

/** The last row whose line matches; an empty one if there is none. */
export function lastRow(path: string | null, pattern: RegExp, within?: number): Payload {
  for (const row of rowsBackward(path, pattern, within)) return row;
  return {};
}

/** The text of a file's first bytes. */
export function readHead(path: string | null, bytes: number): string {
  using file = tryOpen(path);
  return file ? decoder.decode(readAt(file, 0, bytes)) : "";
}
