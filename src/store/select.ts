// Queries over files of records that may be too large to hold in memory. Every query reads the
// files themselves. No index is kept between runs, so there is none to go stale.

import { DatabaseSync } from "node:sqlite";
import { modifiedAt, readAt, unlessMissing } from "../base/files.ts";
import { type Line, linesBefore } from "../base/json_lines.ts";
import { DAY_MS } from "../base/time.ts";
import { DECISIONS_NAME } from "./layout.ts";
import { type AnyRecord, parseRecord, readRecords } from "./read.ts";

/** Which records to read. */
export interface Query<T> {
  /** The earliest time, in epoch milliseconds. */
  since?: number;
  /** A quick test of a line before it is parsed. It must pass every wanted record. */
  mayBeWanted?(line: string): boolean;
  isWanted?(record: T): boolean;
  /** Called for each damaged line that the query meets. */
  onDamagedLine?(): void;
}

/** A query whose records come in order of time. */
export interface SortedQuery<T> extends Query<T> {
  order: "oldest first" | "newest first";
  /** Give only this many of the newest records, in either order. */
  limit?: number;
}

/** How far out of order we allow times to be, because the clock can be set back. */
const CLOCK_SLACK_MS = DAY_MS;
/** The memory that a temporary database may use. SQLite moves the rest to a temporary file. */
const CACHE_KILOBYTES = 48_000;
const TIMESTAMP = /"ts": ?"([^"]+)"/;

const decoder = new TextDecoder();

function temporaryDatabase(table: string): DatabaseSync {
  // An empty path would also give a temporary database, but Deno refuses one to the hooks.
  const database = new DatabaseSync(":memory:");
  database.exec(`PRAGMA temp_store = FILE; PRAGMA temp.cache_size = -${CACHE_KILOBYTES};
    CREATE TEMP TABLE ${table}; BEGIN`);
  return database;
}

/** A set of record ids. It uses SQLite because a `Set` of a million ids takes over 200 MB. */
export class IdSet implements Disposable {
  #database = temporaryDatabase("ids (id TEXT PRIMARY KEY) WITHOUT ROWID");
  #insert = this.#database.prepare("INSERT OR IGNORE INTO ids VALUES (?)");

  /** Adds an id, and returns whether it was new. */
  add(id: string): boolean {
    return this.#insert.run(id).changes > 0;
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}

/** A record and where it is stored. `file` is an index into the query's paths. */
interface Match<T> {
  record: T;
  file: number;
  line: Line;
}

/** Keeps the most recently used of some files open. */
class OpenFiles implements Disposable {
  #index = -1;
  #file: Deno.FsFile | null = null;

  constructor(readonly paths: string[]) {}

  /** The file at an index, or `null` if it is missing. */
  get(index: number): Deno.FsFile | null {
    if (index !== this.#index) {
      this[Symbol.dispose]();
      this.#file = unlessMissing(() => Deno.openSync(this.paths[index]!), null);
      this.#index = index;
    }
    return this.#file;
  }

  [Symbol.dispose](): void {
    this.#file?.close();
    this.#file = null;
  }
}

/** A session's output is written in order of time, except for cards that `rewrite` adds later. */
function isInOrder(path: string, line: string): boolean {
  return !path.endsWith(DECISIONS_NAME) && !line.includes('"rewrittenAt"');
}

/**
 * Finds the last version of each wanted record, starting with the file that changed last.
 * The caller may raise `query.since` while it iterates.
 */
function* findMatches<T extends AnyRecord>(files: OpenFiles, query: Query<T>): Generator<Match<T>> {
  using ids = new IdSet();
  const newestFirst = files.paths
    .map((path, file) => ({ path, file, modified: modifiedAt(path) ?? 0 }))
    .sort((a, b) => b.modified - a.modified);
  for (const { path, file, modified } of newestFirst) {
    if (modified + CLOCK_SLACK_MS < (query.since ?? 0)) return;
    const handle = files.get(file);
    for (const line of handle ? linesBefore(handle, handle.statSync().size) : []) {
      const { text } = line;
      const age = query.since ? query.since - Date.parse(TIMESTAMP.exec(text)?.[1] ?? "") : 0;
      if (age > CLOCK_SLACK_MS && isInOrder(path, text)) break;
      if (age > 0 || query.mayBeWanted?.(text) === false) continue;
      const record = parseRecord<T>(text);
      if (!record) query.onDamagedLine?.();
      else if (ids.add(`${file} ${record.id}`) && query.isWanted?.(record) !== false) {
        yield { record, file, line };
      }
    }
  }
}

/** The last version of each wanted record. A file's records come together, last written first. */
export function* selectRecords<T extends AnyRecord>(
  paths: string[],
  query: Query<T> = {},
): Generator<T> {
  using files = new OpenFiles(paths);
  for (const { record } of findMatches(files, query)) yield record;
}

/** Where a record was when it was found. */
type Position = { file: number; start: number; end: number; id: string };

function readAgain<T extends AnyRecord>(files: OpenFiles, position: Position): T | undefined {
  const { file, start, end, id } = position;
  const handle = files.get(file);
  const record = handle && parseRecord<T>(decoder.decode(readAt(handle, start, end - start)));
  if (record?.id === id) return record;
  // The prune has replaced the file since it was scanned.
  return readRecords<T>(files.paths[file]!).records.find((record) => record.id === id);
}

/** The last version of each wanted record, in order of time. Only their positions are sorted. */
export function* sortedRecords<T extends AnyRecord>(
  paths: string[],
  { order, limit, ...wanted }: SortedQuery<T>,
): Generator<T> {
  using files = new OpenFiles(paths);
  using database = temporaryDatabase("positions (time, file, start, end, id)");
  const insert = database.prepare("INSERT INTO positions VALUES (?, ?, ?, ?, ?)");
  const nthNewest = database.prepare(
    "SELECT time FROM positions ORDER BY time DESC LIMIT 1 OFFSET ?",
  );
  let count = 0;
  let nextCheck = limit;
  for (const { record, file, line } of findMatches(files, wanted)) {
    insert.run(Date.parse(record.ts) || 0, file, line.start, line.end, record.id);
    if (++count !== nextCheck) continue;
    // Anything older than the last record within the limit need not be parsed.
    wanted.since = nthNewest.get(limit! - 1)!.time as number;
    nextCheck *= 2;
  }

  const isNewestFirst = order === "newest first";
  const direction = isNewestFirst ? "DESC" : "ASC";
  const sorted = database.prepare(`SELECT file, start, end, id FROM positions
    ORDER BY time ${direction}, file ${direction}, start ${direction} LIMIT ? OFFSET ?`);
  const taken = Math.min(count, limit ?? count);
  for (const position of sorted.iterate(taken, isNewestFirst ? 0 : count - taken)) {
    const record = readAgain<T>(files, position as Position);
    if (record) yield record;
  }
}
