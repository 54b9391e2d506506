// Streams records as `tail -f` does: first the stored ones, then each new one.

import { tryOpen, tryStat } from "../base/files.ts";
import { eachLine } from "../base/lines.ts";
import { pause } from "../base/time.ts";
import { decisionsFile } from "./layout.ts";
import { type AnyRecord, parseRecord } from "./read.ts";
import { selectRecords, type SortedQuery, sortedRecords } from "./select.ts";

const POLL_MS = 200;
/** While the log is unchanged, each followed file adds this much to the time between checks. */
const IDLE_MS_PER_FILE = 5;
/** A record can be written some time after its `ts`. This is the longest delay that we allow for. */
const WRITE_DELAY_MS = 60 * 60_000;

/** How far a file has been read. */
interface Cursor {
  inode: number | null;
  offset: number;
}

function endOf(path: string): Cursor {
  const info = tryStat(path);
  return { inode: info?.ino ?? null, offset: info?.size ?? 0 };
}

/** Reads the records after a cursor, and moves it. A replaced file is read again from `since`. */
function readNew<T extends AnyRecord>(path: string, cursor: Cursor, since: number): T[] {
  const end = endOf(path);
  if (end.inode === cursor.inode && end.offset === cursor.offset) return [];
  using file = tryOpen(path);
  if (!file) return [];
  const { ino, size } = file.statSync();
  const wasReplaced = cursor.offset > 0 && (ino !== cursor.inode || size < cursor.offset);
  cursor.inode = ino;
  if (wasReplaced) {
    cursor.offset = size;
    return [...sortedRecords<T>([path], { since, order: "oldest first" })];
  }
  const records: T[] = [];
  cursor.offset = eachLine(file, cursor.offset, (line) => {
    const record = parseRecord<T>(line);
    if (record) records.push(record);
  }).end;
  return records;
}

/**
 * Yields the records that match a query, oldest first, and then each new one. `limit` applies only
 * to those already stored. `files` is called again and again, since new sessions add files.
 */
export async function* followRecords<T extends AnyRecord>(
  root: string,
  files: () => string[],
  query: Omit<SortedQuery<T>, "order"> = {},
): AsyncGenerator<T> {
  // The prune replaces a file with a copy, whose recent records must not be yielded twice.
  const recentFrom = Date.now() - WRITE_DELAY_MS;
  const versionOf = (record: T): string =>
    `${record.id} ${record.ts} ${JSON.stringify(record).length}`;
  const seen = new Set(selectRecords<T>(files(), { since: recentFrom }).map(versionOf));

  const cursors = new Map(files().map((path) => [path, endOf(path)]));
  for (const record of sortedRecords<T>(files(), { ...query, order: "oldest first" })) {
    if (Date.parse(record.ts) >= recentFrom) seen.add(versionOf(record));
    yield record;
  }

  const isWanted = (record: T): boolean =>
    !(Date.parse(record.ts) < (query.since ?? 0)) && query.isWanted?.(record) !== false;
  let lastLogEnd = "";
  for (let nextCheck = 0;; await pause(POLL_MS)) {
    // A hook writes its decision last, so an unchanged log means that no output was added either.
    const logEnd = JSON.stringify(endOf(decisionsFile(root)));
    if (logEnd === lastLogEnd && performance.now() < nextCheck) continue;
    lastLogEnd = logEnd;
    const paths = files();
    const added = paths.flatMap((path) => {
      if (!cursors.has(path)) cursors.set(path, { inode: null, offset: 0 });
      return readNew<T>(path, cursors.get(path)!, recentFrom);
    });
    nextCheck = performance.now() + paths.length * IDLE_MS_PER_FILE;
    if (paths.length > 1) added.sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts));
    for (const record of added) {
      if (!isWanted(record) || seen.has(versionOf(record))) continue;
      seen.add(versionOf(record));
      yield record;
    }
  }
}
