// The decisions log, which may hold millions of lines. Its table is kept in an index beside it, so
// that a question about one session reads only that session's lines. The hooks never touch the
// index: whoever finds it far behind brings it up to date, and it can be deleted at any time.

import { openPrivate, remove, tryOpen, writeAll } from "../base/files.ts";
import { Table } from "../base/table.ts";
import type { Decision } from "../turn/records.ts";
import { compactFile, type LinePicker } from "./compact.ts";
import { decisionsFile, indexFile, scratchDir, type SessionKey } from "./layout.ts";
import type { Records } from "./read.ts";
import { RecordFile, SPARE_ROWS, WIDTH } from "./record_file.ts";

/** Reading this much of the log takes about as long as saving the index of a large one. */
const MAX_UNINDEXED_BYTES = 2 * 2 ** 20;
const ROW_BYTES = WIDTH * Float64Array.BYTES_PER_ELEMENT;

function readIndex(root: string): Table | undefined {
  using file = tryOpen(indexFile(root));
  if (!file) return undefined;
  const cells = new Float64Array(
    (Math.floor(file.statSync().size / ROW_BYTES) + SPARE_ROWS) * WIDTH,
  );
  const bytes = new Uint8Array(cells.buffer);
  let read = 0;
  for (let count; (count = file.readSync(bytes.subarray(read)));) read += count;
  return new Table(WIDTH, cells, Math.floor(read / ROW_BYTES));
}

function saveIndex(root: string, log: RecordFile): void {
  // It ends on a record, since that is how it is checked against the log.
  let rows = log.wholeLines;
  while (rows && log.sessionOf(rows - 1) <= 0) rows--;
  const temporary = `${scratchDir(root)}/index.${Deno.pid}`;
  try {
    {
      using file = openPrivate(temporary, { write: true, truncate: true });
      writeAll(file, log.table.bytes(rows));
      file.syncDataSync();
    }
    Deno.renameSync(temporary, indexFile(root));
  } catch {
    // Records that cannot be written can still be read. The sweep takes what is left over.
  }
}

/** Opens the log. Use with `using`. */
export function openLog(root: string): RecordFile<Decision> {
  const log = new RecordFile<Decision>(decisionsFile(root), readIndex(root));
  if (log.scannedBytes > MAX_UNINDEXED_BYTES) saveIndex(root, log);
  return log;
}

/** One session's decisions. */
export function sessionDecisions(root: string, key: SessionKey): Records<Decision> {
  using log = openLog(root);
  return { records: [...log.records(log.latest([key]))], torn: log.torn };
}

/** The decisions from a time on, in epoch milliseconds. */
export function* decisionsSince(root: string, time: number): Generator<Decision> {
  using log = openLog(root);
  yield* log.records(log.latest().filter((row) => log.timeOf(row) >= time));
}

/** Each session's first decision that passes a test. */
export function* firstDecisions(
  log: RecordFile<Decision>,
  counts: (decision: Decision) => boolean = () => true,
): Generator<Decision> {
  const found = new Set<number>();
  for (let row = 0; row < log.table.length; row++) {
    const session = log.sessionOf(row);
    if (session <= 0 || found.has(session)) continue;
    const [decision] = log.records([row]);
    if (!decision || !counts(decision)) continue;
    found.add(session);
    yield decision;
  }
}

/** Every session that the log names. */
export function loggedSessions(root: string): SessionKey[] {
  using log = openLog(root);
  return Array.from(firstDecisions(log), ({ host, session }) => ({ host, session }));
}

/** Rewrites the log with only the chosen lines, and its index. The caller holds the compact lock. */
export async function compactLog(root: string, choose: LinePicker): Promise<void> {
  using log = openLog(root);
  const kept = await compactFile(root, log, choose);
  if (!kept) return;
  remove(indexFile(root));
  using pruned = new RecordFile(log.path, log.tableOf(kept));
  if (pruned.startOf(pruned.wholeLines) > MAX_UNINDEXED_BYTES) saveIndex(root, pruned);
}
