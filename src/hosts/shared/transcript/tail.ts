// Reads the last turns of a JSON Lines file from ever larger windows at its end.

import type { HostId, SessionInfo, Turn } from "../../../transcript/model.ts";
import type { BuildOptions } from "./turn_builder.ts";
import { SessionSplitter } from "./session_splitter.ts";
import { chunksOf } from "../../../base/lines.ts";
import { TextParser } from "./text.ts";

/** Which turns are wanted. */
export interface RecentOptions {
  /** Refuse another host's file. Also lets an empty file read as a session without turns. */
  host?: HostId;
  /** Picks a session from a file that holds several. */
  session?: string;
  /** How many turns, from the end. */
  count: number;
  rewoundTo?: BuildOptions["rewoundTo"];
}

/** The end of a session. */
export interface RecentTurns {
  info: SessionInfo;
  /** Oldest first. */
  turns: Turn[];
  /** Whether there may be earlier ones. */
  more: boolean;
}

/** How many times larger each window is than the last. */
export const WINDOW_GROWTH = 4;
const FIRST_WINDOW_BYTES = 128 * 1024;
/** How much of the head is searched for the session's id and folder. */
const HEAD_BYTES = 1024 * 1024;
/** A turn that is longer than this is returned without its beginning. */
const MAX_TURN_BYTES = 32 * 2 ** 20;

/** The last `count` of some turns. */
export function lastOf(
  info: SessionInfo,
  { turns, count }: { turns: Turn[]; count: number },
): RecentTurns {
  return {
    info,
    turns: turns.slice(Math.max(turns.length - count, 0)),
    more: turns.length > count,
  };
}

/** The session's details from the start of a file, or `null` if the file must be read whole. */
function readHead(file: Deno.FsFile, sessions: SessionSplitter): SessionInfo | null {
  const parser = new TextParser(sessions);
  let bytes = 0;
  for (const chunk of chunksOf(file)) {
    parser.push(chunk);
    bytes += chunk.length;
    if (bytes >= HEAD_BYTES || sessions.current?.builder.turns.count) break;
  }
  const { current } = sessions;
  return current && !current.reader.manySessions ? current.builder.info : null;
}

function readWindow(
  file: Deno.FsFile,
  { path, info, offset, rewoundTo }: BuildOptions & {
    path: string;
    info: SessionInfo;
    offset: number;
  },
): Turn[] {
  const sessions = new SessionSplitter(path, { partial: true, rewoundTo });
  const parser = new TextParser(sessions, { offset });
  sessions.begin(info.host, info);
  file.seekSync(offset, Deno.SeekMode.Start);
  for (const chunk of chunksOf(file)) parser.push(chunk);
  parser.end();
  return sessions.take(true).map(({ turn }) => turn);
}

/** The last turns of a large file. `null` means that the caller should read the whole file. */
export function readTail(
  path: string,
  { host, count, rewoundTo }: RecentOptions,
): RecentTurns | null {
  using file = Deno.openSync(path);
  const { size } = file.statSync();
  if (size <= FIRST_WINDOW_BYTES || count === Infinity) return null;
  const info = readHead(file, new SessionSplitter(path, { host }));
  if (!info) return null;
  let hadEnough = false;
  for (let window = FIRST_WINDOW_BYTES; window < size; window *= WINDOW_GROWTH) {
    const turns = readWindow(file, { path, info, offset: size - window, rewoundTo });
    // A window's first turn may be cut, so it is trusted only if a larger window agrees.
    const hasEnough = turns.length >= count && turns[0]?.prompt !== "";
    const tooLong = turns.length > 0 && window >= MAX_TURN_BYTES * count;
    if (turns.length > count || (hasEnough && hadEnough) || tooLong) {
      return { ...lastOf(info, { turns, count }), more: true };
    }
    hadEnough = hasEnough;
  }
  return null;
}
