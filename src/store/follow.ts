import { readAt, unlessMissing } from "../base/files.ts";
import { type AnyRecord, parseRecord } from "./read.ts";

const POLL_MS = 200;
const decoder = new TextDecoder();

interface Cursor {
  inode: number | null;
  offset: number;
  /** The prune replaces a file with one that repeats its lines; these must not show again. */
  seen: Set<string>;
}

function readNew<T extends AnyRecord>(path: string, cursor: Cursor): T[] {
  using file = unlessMissing(() => Deno.openSync(path), null);
  if (!file) return [];
  const { ino, size } = file.statSync();
  if (ino !== cursor.inode || size < cursor.offset) cursor.offset = 0;
  cursor.inode = ino;
  const bytes = readAt(file, cursor.offset, size - cursor.offset);
  const whole = bytes.lastIndexOf(0x0a) + 1;
  cursor.offset += whole;
  return decoder.decode(bytes.subarray(0, whole)).split("\n").flatMap((line) => {
    const record = line ? parseRecord<T>(line) : null;
    const key = `${record?.id} ${record?.ts} ${line.length}`;
    if (!record || cursor.seen.has(key)) return [];
    cursor.seen.add(key);
    return [record];
  });
}

/**
 * Yields the lines of some files of records: first those that are there, one per id, then each
 * batch of new lines. It carries on across a prune, and picks up files that appear later.
 */
export async function* followRecords<T extends AnyRecord>(
  files: () => string[],
  signal?: AbortSignal,
): AsyncGenerator<T[]> {
  const cursors = new Map<string, Cursor>();
  for (let first = true; !signal?.aborted; first = false) {
    const batch = files().flatMap((path) => {
      const cursor = cursors.get(path) ?? { inode: null, offset: 0, seen: new Set() };
      cursors.set(path, cursor);
      return readNew<T>(path, cursor);
    });
    if (first) yield [...new Map(batch.map((record) => [record.id, record])).values()];
    else if (batch.length) yield batch;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
