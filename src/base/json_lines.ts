// The ends of a JSON Lines file, for a caller that cannot afford to read all of it.
// A file that is missing or unreadable has no lines.

import { readAt, tryOpen } from "./files.ts";
import { objectOf, parseJson, type Payload } from "./json.ts";

const FIRST_CHUNK_BYTES = 16 * 1024;
const LARGEST_CHUNK_BYTES = 4 * 2 ** 20;
/** How far back a file is searched, unless the caller says. */
const MAX_SCAN_BYTES = 64 * 2 ** 20;
const LINE_FEED = 10;

const decoder = new TextDecoder();

/** A line as a row; an empty one if it is unfinished or damaged. */
export function rowOf(line: string | undefined): Payload {
  return objectOf(parseJson(line ?? "{}"));
}

/** A file's lines before a byte offset, last first, to about `within` bytes back. */
export function* linesBackward(
  path: string | null,
  before = Infinity,
  within = MAX_SCAN_BYTES,
): Generator<string> {
  using file = tryOpen(path);
  if (!file) return;
  const size = Math.min(file.seekSync(0, Deno.SeekMode.End), before);
  let length = FIRST_CHUNK_BYTES;
  for (let end = size; end > 0 && size - end < within && length <= MAX_SCAN_BYTES;) {
    const start = Math.max(0, end - length);
    const bytes = readAt(file, start, end - start);
    // A chunk's first line may have lost its start, so it is left for the next chunk.
    const cut = start === 0 ? 0 : bytes.indexOf(LINE_FEED);
    if (cut < 0 || length < LARGEST_CHUNK_BYTES) length *= 2;
    if (cut < 0) continue;
    // Most callers want only the last line or two, so each is decoded in its turn.
    for (let to = bytes.length; to > cut;) {
      const from = bytes.lastIndexOf(LINE_FEED, to - 1) + 1;
      if (from < to) yield decoder.decode(bytes.subarray(from, to));
      to = from - 1;
    }
    end = start + cut;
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
