// A hook mostly wants one of a transcript's last rows, and cannot afford to load a reader for it.

import { readAt } from "../../../base/files.ts";
import { objectOf, type Payload } from "../../../base/json.ts";

/**
 * How many prompts back to look for the loss of the directive. Each prompt looks, so older turns
 * hold no news; a repair may count as a prompt.
 */
export const RECENT_PROMPTS = 3;

const FIRST_CHUNK_BYTES = 64 * 1024;
const LARGEST_CHUNK_BYTES = 4 * 2 ** 20;
/** How far back a hook looks. */
const MAX_SCAN_BYTES = 64 * 2 ** 20;
const LINE_FEED = 10;

function open(path: string | null): Deno.FsFile | null {
  try {
    return path && Deno.statSync(path).isFile ? Deno.openSync(path) : null;
  } catch {
    return null;
  }
}

/** A line as a row; an empty one if it is unfinished or damaged. */
export function rowOf(line: string | undefined): Payload {
  try {
    return objectOf(JSON.parse(line ?? "{}"));
  } catch {
    return {};
  }
}

/** A file's lines before a byte offset, last first. None if it cannot be read. */
export function* linesBackward(path: string | null, before = Infinity): Generator<string> {
  using file = open(path);
  if (!file) return;
  const size = Math.min(file.statSync().size, before);
  let length = FIRST_CHUNK_BYTES;
  for (let end = size; end > 0 && size - end < MAX_SCAN_BYTES && length <= MAX_SCAN_BYTES;) {
    const start = Math.max(0, end - length);
    const bytes = readAt(file, start, end - start);
    // A chunk's first line may have lost its start, so it is left for the next chunk.
    const cut = start === 0 ? 0 : bytes.indexOf(LINE_FEED);
    if (cut < 0 || length < LARGEST_CHUNK_BYTES) length *= 2;
    if (cut < 0) continue;
    yield* new TextDecoder().decode(bytes.subarray(cut)).split("\n").filter(Boolean).reverse();
    end = start + cut;
  }
}

/** The rows whose line matches, last first. Only those are parsed. */
export function* rowsBackward(path: string | null, pattern: RegExp): Generator<Payload> {
  for (const line of linesBackward(path)) if (pattern.test(line)) yield rowOf(line);
}

/** The last row whose line matches; an empty one if there is none. */
export function lastRow(path: string | null, pattern: RegExp): Payload {
  for (const row of rowsBackward(path, pattern)) return row;
  return {};
}
