import { list, lock, modifiedAt, openPrivate, remove } from "../base/files.ts";
import { DAY_MS } from "../base/time.ts";
import { isDemoSession } from "../turn/records.ts";
import { compactLock, decisionsFile, outputFiles, prunedFile, sessionFiles } from "./layout.ts";
import { isPruneDue } from "./prune_due.ts";
import { type AnyRecord, isOtherVersion, parseRecord } from "./read.ts";
import { keepLines } from "./replace.ts";
import { IdSet } from "./select.ts";

const KEEP_DAYS = 90;
const KEEP_DRY_RUN_DAYS = 7;
const KEEP_DEMO_DAYS = 1;
const KEEP_PER_SESSION = 1000;

function daysToKeep(record: AnyRecord): number {
  if (isDemoSession(record.session)) return KEEP_DEMO_DAYS;
  return "dryRun" in record && record.dryRun ? KEEP_DRY_RUN_DAYS : KEEP_DAYS;
}

function isExpired(record: AnyRecord, now: number): boolean {
  const written = ("rewrittenAt" in record && record.rewrittenAt) || record.ts;
  return now - Date.parse(written) > daysToKeep(record) * DAY_MS;
}

/**
 * Keeps the last version of each record that has not expired, up to the limit for its session.
 * Also keeps every line in a format that a later Plain Speak may have written.
 */
async function pruneFile(root: string, path: string, now: number): Promise<void> {
  using ids = new IdSet();
  const keptBySession = new Map<string, number>();
  await keepLines(root, path, (line) => {
    const record = parseRecord(line);
    if (!record) return isOtherVersion(line);
    const session = `${record.host} ${record.session}`;
    const kept = keptBySession.get(session) ?? 0;
    if (!ids.add(record.id) || isExpired(record, now) || kept >= KEEP_PER_SESSION) return false;
    keptBySession.set(session, kept + 1);
    return true;
  });
}

/** Deletes old records and the state of old sessions, at most once a day. */
export async function prune(root: string, now: number = Date.now()): Promise<void> {
  using _held = await lock(compactLock(root));
  if (!isPruneDue(root, now)) return;
  openPrivate(prunedFile(root), { write: true, truncate: true }).close();
  for (const path of [decisionsFile(root), ...outputFiles(root)]) await pruneFile(root, path, now);
  const olderThan = (days: number) => (path: string): boolean =>
    now - (modifiedAt(path) ?? now) > days * DAY_MS;
  sessionFiles(root).filter(olderThan(KEEP_DAYS)).forEach(remove);
  list(`${root}/held`).map((name) => `${root}/held/${name}`).filter(olderThan(1)).forEach(remove);
  // Version 0.2.0 left this cache behind.
  remove(`${root}/decisions.index`);
}
