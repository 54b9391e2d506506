import { lock, openPrivate, remove, writeAll } from "../base/files.ts";
import { chunksOf } from "../base/lines.ts";
import { recordsLock } from "./layout.ts";
import type { RecordFile } from "./record_file.ts";

/** Gives the lines of a file that are to stay, in their new order. */
export type LinePicker = (source: RecordFile) => Uint32Array;

const BUFFER_BYTES = 64 * 1024;

function copyLines(source: RecordFile, rows: Uint32Array, copy: Deno.FsFile): void {
  const buffer = new Uint8Array(BUFFER_BYTES);
  let used = 0;
  for (const row of rows) {
    const bytes = source.bytes(row);
    if (used + bytes.length <= buffer.length) {
      buffer.set(bytes, used);
      used += bytes.length;
    } else {
      writeAll(copy, buffer.subarray(0, used));
      writeAll(copy, bytes);
      used = 0;
    }
  }
  writeAll(copy, buffer.subarray(0, used));
}

/**
 * Rewrites a file of records with only the chosen lines, while others append to it. Writers wait
 * only while the lines that came in meanwhile are copied over. The caller has held the compact
 * lock since before it opened the file. Gives the lines kept, or `null` if that was all of them.
 */
export async function compactFile(
  root: string,
  source: RecordFile,
  choose: LinePicker,
): Promise<Uint32Array | null> {
  const { path, file, wholeLines } = source;
  const kept = choose(source).filter((row) => row < wholeLines);
  if (!file || kept.length === wholeLines) return null;

  const temporary = `${path}.tmp`;
  try {
    using copy = openPrivate(temporary, { write: true, truncate: true });
    copyLines(source, kept, copy);
    copy.syncDataSync();
    using _held = await lock(recordsLock(root));
    file.seekSync(source.startOf(wholeLines), Deno.SeekMode.Start);
    for (const late of chunksOf(file)) writeAll(copy, late);
    if (copy.statSync().size) Deno.renameSync(temporary, path);
    else remove(path);
  } finally {
    remove(temporary);
  }
  return kept;
}
