import { DAY_MS } from "../base/time.ts";
import { isDemoSession } from "../turn/records.ts";
import { compactFile } from "./compact.ts";
import { list, lock, modifiedAt, openPrivate, remove } from "../base/files.ts";
import { compactLock, outputFiles, prunedFile, sessionFiles } from "./layout.ts";
import { isPruneDue } from "./prune_due.ts";
import { compactLog } from "./log.ts";
import type { AnyRecord } from "./read.ts";
import { NO_RECORD, RecordFile } from "./record_file.ts";

const KEEP_DAYS = 90;
const KEEP_DRY_RUN_DAYS = 7;
const KEEP_DEMO_DAYS = 1;
const KEEP_PER_SESSION = 1000;

function daysToKeep(record: AnyRecord): number {
  if (isDemoSession(record.session)) return KEEP_DEMO_DAYS;
  return "dryRun" in record && record.dryRun ? KEEP_DRY_RUN_DAYS : KEEP_DAYS;
}

function isOld(record: AnyRecord, now: number): boolean {
  const written = ("rewrittenAt" in record && record.rewrittenAt) || record.ts;
  return now - Date.parse(written) > daysToKeep(record) * DAY_MS;
}

/**
 * The lines worth keeping, in the order written: each record's latest, while it is young and among
 * its session's last, and every line of a version that a later Plain Speak may have written.
 */
function survivors(source: RecordFile, now: number): Uint32Array {
  const keep = new Uint8Array(source.table.length);
  const counts = new Map<number, number>();
  for (const row of source.byTime(source.latest()).reverse()) {
    const count = counts.get(source.sessionOf(row)) ?? 0;
    const [record] = count < KEEP_PER_SESSION ? source.records([row]) : [];
    if (!record || isOld(record, now)) continue;
    counts.set(source.sessionOf(row), count + 1);
    keep[row] = 1;
  }
  return source.rowsWhere((session, row) => keep[row] === 1 || session === NO_RECORD.otherVersion);
}

/** Drops old records and the state of sessions long gone, at most once a day. */
export async function prune(root: string, now: number = Date.now()): Promise<void> {
  using _held = await lock(compactLock(root));
  if (!isPruneDue(root, now)) return;
  openPrivate(prunedFile(root), { write: true, truncate: true }).close();
  const choose = (source: RecordFile): Uint32Array => survivors(source, now);
  await compactLog(root, choose);
  for (const path of outputFiles(root)) {
    using source = new RecordFile(path);
    await compactFile(root, source, choose);
  }
  const olderThan = (days: number) => (path: string): boolean =>
    now - (modifiedAt(path) ?? now) > days * DAY_MS;
  sessionFiles(root).filter(olderThan(KEEP_DAYS)).forEach(remove);
  list(`${root}/held`).map((name) => `${root}/held/${name}`).filter(olderThan(1)).forEach(remove);
}
