// Replaces a file of records with an edited copy, while hooks go on appending to it.

import {
  lock,
  openPrivate,
  readAt,
  remove,
  rename,
  unlessMissing,
  writeAll,
} from "../base/files.ts";
import { type Line, linesBefore } from "../base/json_lines.ts";
import { CHUNK_BYTES, chunksOf } from "../base/lines.ts";
import { recordsLock } from "./layout.ts";

/** Some whole lines of a file, as byte offsets. */
type Range = Pick<Line, "start" | "end">;

const LINE_FEED = 10;

function copyRange(source: Deno.FsFile, { start, end }: Range, copy: Deno.FsFile): void {
  for (let at = start; at < end; at += CHUNK_BYTES) {
    const bytes = readAt(source, at, Math.min(CHUNK_BYTES, end - at));
    writeAll(copy, bytes);
    if (at + CHUNK_BYTES >= end && bytes.at(-1) !== LINE_FEED) writeAll(copy, "\n");
  }
}

/** A file's size at a moment when no writer is in the middle of a line. */
async function sizeBetweenWrites(root: string, file: Deno.FsFile): Promise<number> {
  using _held = await lock(recordsLock(root));
  return file.statSync().size;
}

/**
 * Rewrites a file. `choose` gets its lines, last first, and returns what to keep in the new order.
 * Writers wait only while the lines that they added meanwhile are copied. A file that ends up empty
 * is deleted. The caller must hold `compactLock`.
 */
export async function replaceLines(
  root: string,
  path: string,
  choose: (lastFirst: Iterable<Line>) => Range[],
): Promise<void> {
  using source = unlessMissing(() => Deno.openSync(path), null);
  if (!source) return;
  const size = await sizeBetweenWrites(root, source);
  const ranges = choose(linesBefore(source, size));
  if (ranges[0]?.start === 0 && ranges[0].end === size) return;

  const temporary = `${path}.tmp`;
  try {
    using copy = openPrivate(temporary, { write: true, truncate: true });
    for (const range of ranges) copyRange(source, range, copy);
    copy.syncDataSync();
    using _held = await lock(recordsLock(root));
    source.seekSync(size, Deno.SeekMode.Start);
    for (const added of chunksOf(source)) writeAll(copy, added);
    const isEmpty = copy.statSync().size === 0;
    // Windows cannot always replace or delete a file that is open.
    copy.close();
    source.close();
    if (isEmpty) remove(path);
    else rename(temporary, path);
  } finally {
    remove(temporary);
  }
}

/** Deletes the lines that fail a test, which sees them last first. See {@linkcode replaceLines}. */
export function keepLines(
  root: string,
  path: string,
  shouldKeep: (line: string) => boolean,
): Promise<void> {
  return replaceLines(root, path, (lastFirst) => {
    const ranges: Range[] = [];
    for (const { text, start, end } of lastFirst) {
      if (!shouldKeep(text)) continue;
      const following = ranges.at(-1);
      if (following?.start === end) following.start = start;
      else ranges.push({ start, end });
    }
    return ranges.reverse();
  });
}
