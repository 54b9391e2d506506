// What the inbox and a session look like to a viewer. Types only: the page imports them.

import type { Action, Question } from "../card/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { TurnView } from "./turns/view_types.ts";
import type { Status } from "./status.ts";

/** One session in the inbox. */
export interface Entry {
  host: HostId;
  session: string;
  cwd: string | null;
  status: Status;
  /** Since when, in ISO 8601. */
  ts: string;
  /** Only while the newest reply is the last word. */
  action: Action | null;
  /** The TLDR, the reply's first line, or what holds the session. */
  summary: string;
  questions: Question[];
  /** The `emojis` setting in the session's folder. */
  emojis: boolean;
}

/** Every session, most pressing first. */
export interface Inbox {
  entries: Entry[];
  /** How many damaged records were skipped. */
  torn: number;
}

/** The end of one conversation. */
export interface SessionView {
  host: HostId;
  session: string;
  cwd: string | null;
  emojis: boolean;
  /** Oldest first. */
  turns: TurnView[];
  /** Whether there are earlier turns. */
  more: boolean;
  /** What the reader should know is missing, in sentences. */
  notices: string[];
}
