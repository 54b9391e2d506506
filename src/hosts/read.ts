// Reads any host's transcript as host-neutral turns. Hooks import this file, so SQLite and zstd are
// loaded only for a file that needs them.

import { readAt, tryStat } from "../base/files.ts";
import type { HostId, SessionInfo, Turn } from "../transcript/model.ts";
import { type ByteView, CHUNK_BYTES, chunksOf } from "../base/lines.ts";
import { READERS } from "./readers.ts";
import { SessionSplitter, type SessionTurn } from "./shared/transcript/session_splitter.ts";
import {
  lastOf,
  readTail,
  type RecentOptions,
  type RecentTurns,
} from "./shared/transcript/tail.ts";
import { TextParser } from "./shared/transcript/text.ts";
import { unreadable, UnreadableError } from "./shared/transcript/unreadable.ts";

export { findTranscripts } from "./shared/transcript/find.ts";
export { type RecentOptions, type RecentTurns, type SessionTurn, UnreadableError };

/** How to read a whole file. */
interface ReadOptions {
  /** Refuse another host's file. */
  host?: HostId;
  /** Return only this session of a database. */
  session?: string;
  /** Keep only the steps that decide each turn's final reply. */
  lean?: boolean;
  /** Return each turn as soon as it starts. Only its prompt is complete then. */
  eager?: boolean;
  /**
   * With `lean`, enables skipping large rows unparsed. Passed in so that hooks need not import it.
   */
  view?: ByteView;
  /** Called at the end with the number of lines that did not parse. */
  onBadLines?(count: number): void;
}

const MAGIC_BYTES = 16;

/** What a file holds, by its first bytes. */
function kindOf(head: Uint8Array): "sqlite" | "zstd" | "utf-16" | "text" {
  const magic = String.fromCharCode(...head.subarray(0, 16));
  if (magic.startsWith("SQLite format 3")) return "sqlite";
  if (magic.startsWith("\x28\xb5\x2f\xfd")) return "zstd";
  return /^(\xff\xfe|\xfe\xff)/.test(magic) ? "utf-16" : "text";
}

/** Decompresses zstd a chunk at a time. */
async function* inflate(
  chunks: Iterable<Uint8Array>,
  path: string,
): AsyncGenerator<Uint8Array> {
  const [zlib, { Readable }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  const copies = Iterator.from(chunks).map((chunk) => chunk.slice());
  try {
    yield* Readable.from(copies).compose(zlib.createZstdDecompress({ chunkSize: CHUNK_BYTES }));
  } catch (error) {
    throw new UnreadableError(path, `damaged zstd data (${(error as Error).message})`, "broken");
  }
}

function* rejoin(first: Uint8Array, rest: Iterable<Uint8Array>): Generator<Uint8Array> {
  yield first;
  yield* rest;
}

async function* readFile(
  sessions: SessionSplitter,
  options: ReadOptions,
): AsyncGenerator<SessionTurn> {
  const { path } = sessions;
  using file = path === "-" ? null : Deno.openSync(path);
  const rest = chunksOf(file ?? Deno.stdin);
  const first = rest.next().value ?? new Uint8Array();
  const kind = kindOf(first);
  if (kind === "utf-16") throw new UnreadableError(path, "is UTF-16; save it as UTF-8", "broken");
  if (kind === "sqlite") {
    if (!file) {
      throw new UnreadableError(path, "a database cannot be piped; name its file", "broken");
    }
    return yield* (await import("./shared/transcript/database.ts")).readDatabase(path, options);
  }
  const chunks = rejoin(first, rest);
  const parser = new TextParser(sessions, { view: options.view });
  for await (const chunk of kind === "zstd" ? inflate(chunks, path) : chunks) {
    parser.push(chunk);
    for (const settled of sessions.take()) yield settled;
  }
  parser.end();
  yield* sessions.take(true);
  options.onBadLines?.(parser.badLines);
}

/**
 * Streams every turn of a file (`-` is standard input) with its session, in bounded memory. The
 * host is detected from the content. Throws an {@linkcode UnreadableError}.
 */
export async function* readSessions(
  path: string,
  options: ReadOptions = {},
): AsyncGenerator<SessionTurn> {
  const sessions = new SessionSplitter(path, options);
  try {
    for await (const item of readFile(sessions, options)) {
      if (isWanted(item.info, sessions, options.session)) yield item;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** A single-session file always matches, because a fork or a resume can leave another id in it. */
function isWanted(info: SessionInfo, { current }: SessionSplitter, session?: string): boolean {
  return session === undefined || !current?.reader.manySessions || info.id === session;
}

/** Reads a whole file, keeping only the last turns of its last session. */
async function readToEnd(path: string, options: RecentOptions): Promise<RecentTurns> {
  const { host, session, count, rewoundTo } = options;
  const sessions = new SessionSplitter(path, { host, rewoundTo });
  let found: SessionInfo | undefined;
  let turns: Turn[] = [];
  for await (const { info, turn } of readFile(sessions, { host })) {
    if (!isWanted(info, sessions, session)) continue;
    if (info !== found) turns = [];
    found = info;
    if (turns.push(turn) > count + 1) turns.shift();
  }
  if (host && !sessions.current) sessions.begin(host);
  const info = found ?? sessions.current?.builder.info;
  if (!info) throw new UnreadableError(path, "is empty", "broken");
  return lastOf(info, { turns, count });
}

/**
 * The last `count` turns of a session. Only the end of a large JSON Lines file or database is
 * read, and line numbers are then 0. Throws an {@linkcode UnreadableError} that names the cause.
 */
export async function readRecentTurns(path: string, options: RecentOptions): Promise<RecentTurns> {
  try {
    if (!Deno.statSync(path).isFile) throw new UnreadableError(path, "is not a file", "access");
    using file = Deno.openSync(path);
    const kind = kindOf(readAt(file, 0, MAGIC_BYTES));
    if (kind === "sqlite") {
      return (await import("./shared/transcript/database.ts")).readDatabaseTail(path, options);
    }
    return (kind === "text" && readTail(path, options)) || await readToEnd(path, options);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The first thing that the user asked in a session. Reading ends there. */
export async function readFirstPrompt(
  path: string,
  options: { host: HostId; session: string },
): Promise<string | null> {
  const turns = readSessions(path, { ...options, lean: true, eager: true });
  for await (const { turn } of turns) if (turn.origin === "user" && turn.prompt) return turn.prompt;
  return null;
}

/** A transcript's current path. The host may have moved it since the last hook. */
export function locateTranscript(host: HostId, path: string): string {
  return tryStat(path) ? path : READERS[host].findMoved?.(path) ?? path;
}
