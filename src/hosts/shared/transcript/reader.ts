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
  /** The tables that only this host's store has. No other is ever read. */
  tables: string[];
  /** Every session, newest first, each as a row that the reader takes. */
  sessions(query: Query): Iterable<{ id: string; subagent: boolean; header: Payload }>;
  /** A session's last `limit` messages (-1 for all), oldest first, as rows that the reader takes. */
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
  /** The folder that a session went on in, when its own is gone. */
  folderAfter?(cwd: string, transcript: string | null): string | null;
}

/** One host's transcript format. */
export interface HostReader {
  /** The newest release of the host that has been run, for `doctor`. */
  newestTested?: string;
  /** Whether no other host writes such a row. Rows before the first that is claimed are dropped. */
  claims(row: Payload): boolean;
  /** Starts on a file. The function it returns takes each row in order, and trusts no field. */
  open(builder: TurnBuilder): (row: Payload) => void;
  /** The folders and files where the host keeps its transcripts. */
  places(env: Env): string[];
  /** Which paths under those folders are transcripts, with `/` between names. */
  files: RegExp;
  /** What the file's place tells that its content does not. */
  describe?(path: string): Partial<SessionInfo>;
  /** The name that the user or the host gave a session, without reading all of its transcript. */
  sessionName?(path: string, session: string): unknown;
  /** Whether a later row can take turns back. */
  rewinds?: boolean;
  /** Whether the file can hold several sessions, so that its end is not the end of just one. */
  manySessions?: boolean;
  /**
   * For an audit: a small stand-in for a bulky line that it can tell without parsing, else `null`.
   * The line, and as much of what follows it as has been read, have one character for each byte.
   */
  skim?(line: string, following: string): Payload | null;
  store?: Store;
  /** Where a transcript is now that has left its place. */
  findMoved?(path: string): string | null;
  resume: Resume;
  headless?: HeadlessReader;
}
