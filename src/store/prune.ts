import { isDemoSession } from "../turn/demo_session.ts";
import { compactFile } from "./compact.ts";
import { list, lock, modifiedAt, openPrivate, remove } from "../base/files.ts";
import { compactLock, decisionsFile, outputFiles, prunedFile, sessionFiles } from "./layout.ts";
import { DAY_MS, isPruneDue } from "./prune_due.ts";
import { type AnyRecord, parseRecord } from "./read.ts";

const KEEP_DAYS = 90;
const KEEP_DRY_RUN_DAYS = 7;
const KEEP_DEMO_DAYS = 1;
const KEEP_PER_SESSION = 1000;

function daysToKeep(record: AnyRecord): number {
  if (isDemoSession(record.session)) return KEEP_DEMO_DAYS;
  return "dryRun" in record && record.dryRun ? KEEP_DRY_RUN_DAYS : KEEP_DAYS;
}

/** The lines worth keeping: each record's latest, while it is young and among its session's last. */
function survivors(lines: string[], now: number): string[] {
  const latest = new Map<string, { line: string; record: AnyRecord }>();
  for (const line of lines) {
    const record = parseRecord(line);
    if (record) latest.set(record.id, { line, record });
  }
  const counts = new Map<string, number>();
  const oldestFirst = [...latest.values()].sort((a, b) =>
    Date.parse(a.record.ts) - Date.parse(b.record.ts)
  );
  return oldestFirst.reverse().filter(({ record }) => {
    const written = ("rewrittenAt" in record && record.rewrittenAt) || record.ts;
    if (now - Date.parse(written) > daysToKeep(record) * DAY_MS) return false;
    const session = `${record.host} ${record.session}`;
    const count = (counts.get(session) ?? 0) + 1;
    counts.set(session, count);
    return count <= KEEP_PER_SESSION;
  }).reverse().map(({ line }) => line);
}

/** Drops old records and the state of sessions long gone, at most once a day. */
export async function prune(root: string, now: number = Date.now()): Promise<void> {
  using _held = await lock(compactLock(root));
  if (!isPruneDue(root, now)) return;
  openPrivate(prunedFile(root), { write: true, truncate: true }).close();
  for (const path of [decisionsFile(root), ...outputFiles(root)]) {
    await compactFile(root, path, (lines) => survivors(lines, now));
  }
  const olderThan = (days: number) => (path: string): boolean =>
    now - (modifiedAt(path) ?? now) > days * DAY_MS;
  sessionFiles(root).filter(olderThan(KEEP_DAYS)).forEach(remove);
  list(`${root}/held`).map((name) => `${root}/held/${name}`).filter(olderThan(1)).forEach(remove);
}
