// Reads a host's SQLite database, read-only. This file is imported only when it is needed.

import type { Payload } from "../../../base/json.ts";
import { DatabaseSync } from "node:sqlite";
import { HOST_IDS, type HostId } from "../../../transcript/model.ts";
import { READERS } from "../../readers.ts";
import type { Query, Store } from "./reader.ts";
import { type SessionOptions, SessionSplitter, type SessionTurn } from "./session_splitter.ts";
import { UnreadableError } from "./unreadable.ts";
import { lastOf, type RecentOptions, type RecentTurns, WINDOW_GROWTH } from "./tail.ts";

/** How long to wait while the host holds a write lock. */
const BUSY_MS = 2000;
const MESSAGES_PER_TURN = 16;

interface Database extends Disposable {
  host: HostId;
  store: Store;
  query: Query;
}

function open(path: string): Database {
  using cleanup = new DisposableStack();
  const db = cleanup.adopt(new DatabaseSync(path, { readOnly: true }), (db) => db.close());
  db.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
  const statements = new Map<string, ReturnType<DatabaseSync["prepare"]>>();
  const query: Query = (sql, ...values) => {
    if (!statements.has(sql)) statements.set(sql, db.prepare(sql));
    return statements.get(sql)!.iterate(...values) as Iterable<Payload>;
  };
  const tables = Array.from(query("SELECT name FROM sqlite_master"), (row) => row.name);
  const host = HOST_IDS.find((id) => READERS[id].store?.tables.every((t) => tables.includes(t)));
  if (!host) throw new UnreadableError(path, "not a database of any supported agent", "foreign");
  const owned = cleanup.move();
  return { host, store: READERS[host].store!, query, [Symbol.dispose]: () => owned.dispose() };
}

/** A session's last `limit` messages as turns. A message's position is used as its line number. */
function* turnsOf(
  { host, store, query }: Database,
  { sessions, id, header, limit }: {
    sessions: SessionSplitter;
    id: string;
    header: Payload;
    limit: number;
  },
): Generator<SessionTurn> {
  sessions.begin(host);
  sessions.read(header, { line: 0, offset: 0 });
  let count = 0;
  for (const row of store.messages(query, id, limit)) {
    const offset = typeof row.id === "number" ? row.id : count;
    sessions.read(row, { line: ++count, offset });
    yield* sessions.take();
  }
  yield* sessions.take(true);
}

/** Every turn of a store, oldest session first. */
export function* readDatabase(
  path: string,
  options: SessionOptions & { session?: string },
): Generator<SessionTurn> {
  using db = open(path);
  for (const { id, header } of [...db.store.sessions(db.query)].reverse()) {
    if (options.session !== undefined && id !== options.session) continue;
    yield* turnsOf(db, { sessions: new SessionSplitter(path, options), id, header, limit: -1 });
  }
}

function lastTurns(
  db: Database,
  found: { id: string; header: Payload },
  { path, host, count }: RecentOptions & { path: string },
): RecentTurns {
  for (let limit = (count + 1) * MESSAGES_PER_TURN;; limit *= WINDOW_GROWTH) {
    const sessions = new SessionSplitter(path, { host });
    const read = turnsOf(db, { ...found, sessions, limit: Number.isFinite(limit) ? limit : -1 });
    const turns = Array.from(read, ({ turn }) => turn);
    const { info, cursor } = sessions.current!.builder;
    if (turns.length > count || cursor.line < limit) return lastOf(info, { turns, count });
  }
}

/** The last turns of the session named, or of the newest that has any and is not a subagent's. */
export function readDatabaseTail(path: string, options: RecentOptions): RecentTurns {
  using db = open(path);
  const { session } = options;
  const candidates = [...db.store.sessions(db.query)]
    .filter(({ id, subagent }) => session === undefined ? !subagent : id === session);
  let recent: RecentTurns | undefined;
  for (const found of candidates) {
    recent = lastTurns(db, found, { ...options, path });
    if (recent.turns.length) break;
  }
  if (!recent) throw new UnreadableError(path, `holds no session ${session ?? "yet"}`, "broken");
  return recent;
}

/** The name of one session of a store. */
export function readDatabaseName(path: string, session: string): unknown {
  using db = open(path);
  return db.store.sessionName(db.query, session);
}
