// Streams records for as long as a reader wants them: first those that are there, then new ones.

import { tryOpen, tryStat } from "../base/files.ts";
import { eachLine } from "../base/lines.ts";
import { Seen } from "../base/seen.ts";
import { pause } from "../base/time.ts";
import { decisionsFile } from "./layout.ts";
import { type AnyRecord, parseRecord } from "./read.ts";
import { RecordFile } from "./record_file.ts";

const POLL_MS = 200;
/** How long each file adds to the wait between two looks at all of them. */
const REST_MS_PER_FILE = 5;

/** How far a file has been read. */
interface Cursor {
  inode: number | null;
  offset: number;
}

/** What some files held at one moment. */
export interface Past<T> {
  /** One per id, read as they are asked for. */
  records: Iterable<T>;
  /** By path. */
  cursors: Map<string, Cursor>;
}

/** What to follow. */
interface Following<T> {
  /** The files, which may grow in number. */
  files(): string[];
  past: Past<T>;
  /** Which new records to give; all of them if left out. */
  isWanted?(record: T): boolean;
}

/** Where a file's whole lines end. */
export function cursorOf(source: RecordFile): Cursor {
  return { inode: source.file?.statSync().ino ?? null, offset: source.startOf(source.wholeLines) };
}

/** Reads the records after a cursor, and moves it. A file that was replaced is read anew. */
function readNew<T extends AnyRecord>(
  path: string,
  cursor: Cursor,
  take: (record: T) => void,
): void {
  const info = tryStat(path);
  if (!info || (info.ino === cursor.inode && info.size === cursor.offset)) return;
  using file = tryOpen(path);
  if (!file) return;
  const { ino, size } = file.statSync();
  if (cursor.offset && (ino !== cursor.inode || size < cursor.offset)) {
    using source = new RecordFile<T>(path);
    source.records(source.latest()).forEach(take);
    const end = cursorOf(source);
    cursor.inode = end.inode;
    cursor.offset = end.offset;
    return;
  }
  cursor.inode = ino;
  eachLine(file, cursor.offset, (line, end) => {
    cursor.offset = end;
    const record = parseRecord<T>(line);
    if (record) take(record);
  });
}

/** Yields the past records, then each new line as it comes. It carries on across a prune. */
export async function* followRecords<T extends AnyRecord>(
  root: string,
  { files, past: { records, cursors }, isWanted = () => true }: Following<T>,
): AsyncGenerator<T> {
  // The prune replaces a file with one that repeats its lines; these must not show again.
  const seen = new Seen();
  const isNew = (record: T): boolean =>
    seen.add(`${record.id} ${record.ts} ${JSON.stringify(record).length}`);
  for (const record of records) if (isNew(record)) yield record;

  let logState = "";
  for (let nextLook = 0;; await pause(POLL_MS)) {
    // A hook ends by writing a decision. While the log is still, thousands of files can rest.
    const log = tryStat(decisionsFile(root));
    const before = logState;
    logState = `${log?.ino} ${log?.size}`;
    if (logState === before && performance.now() < nextLook) continue;
    const paths = files();
    const batch: T[] = [];
    for (const path of paths) {
      if (!cursors.has(path)) cursors.set(path, { inode: null, offset: 0 });
      readNew<T>(path, cursors.get(path)!, (record) => {
        if (isWanted(record) && isNew(record)) batch.push(record);
      });
    }
    nextLook = performance.now() + paths.length * REST_MS_PER_FILE;
    yield* paths.length > 1 ? batch.sort((a, b) => a.ts.localeCompare(b.ts)) : batch;
  }
}
