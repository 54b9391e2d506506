// What a host's transcript reader provides.

import type { Env } from "../../../config/paths.ts";
import type { SessionInfo } from "../../../transcript/model.ts";
import type { Payload } from "../../../base/json.ts";
import type { HeadlessReader } from "./headless.ts";
import type { TurnBuilder } from "./turn_builder.ts";

/** Runs one read-only query and yields its rows. */
export type Query = (sql: string, ...values: (string | number)[]) => Iterable<Payload>;

/** How to read a host's SQLite store. */
export interface Store {
  /** The tables that identify this host's database. No other table is ever read. */
  tables: string[];
  /** Every session, newest first. `header` is passed to the reader as the first row. */
  sessions(query: Query): Iterable<{ id: string; subagent: boolean; header: Payload }>;
  /** A session's last `limit` messages (-1 for all), oldest first, as rows for the reader. */
  messages(query: Query, session: string, limit: number): Iterable<Payload>;
  /** The name that the user or the host gave a session. */
  sessionName(query: Query, session: string): unknown;
}

/** How a host reopens a session. */
interface Resume {
  /** What goes before the session's id. */
  command: string;
  /** For a host that can keep its sessions in a folder of the user's choice. */
  profile?: {
    /** The variable that names the folder. */
    variable: string;
    /** Finds that folder in a transcript's path, as its first group. */
    inPath: RegExp;
  };
  /** The folder to resume in, if the session's own folder has been deleted. */
  folderAfter?(cwd: string, transcript: string | null): string | null;
}

/** One host's transcript format. */
export interface HostReader {
  /** The newest release of the host that has been run, for `doctor`. */
  newestTested?: string;
  /** Whether only this host writes such a row. Rows before the first claimed row are ignored. */
  claims(row: Payload): boolean;
  /**
   * Starts reading a file. Returns a function that takes each row in order and must check every
   * field.
   */
  open(builder: TurnBuilder): (row: Payload) => void;
  /** The folders and files where the host keeps its transcripts. */
  places(env: Env): string[];
  /** Which paths under those folders are transcripts, with `/` between names. */
  files: RegExp;
  /** Facts about the session that come from the file's path. */
  describe?(path: string): Partial<SessionInfo>;
  /** The name that the user or the host gave a session, without reading all of its transcript. */
  sessionName?(path: string, session: string): unknown;
  /** Whether a later row can undo turns. */
  rewinds?: boolean;
  /** Whether a file can hold several sessions. Such a file is always read whole. */
  manySessions?: boolean;
  /**
   * A fast path for `check`. Returns a small substitute for a large line that need not be parsed,
   * or else `null`. Both arguments have one character for each byte.
   */
  skim?(line: string, following: string): Payload | null;
  store?: Store;
  /** The new path of a transcript that the host has moved. */
  findMoved?(path: string): string | null;
  resume: Resume;
  headless?: HeadlessReader;
}
