// What the inbox and a session look like to a viewer. Types only: the page imports them.

import type { Action, Card, Question } from "../card/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { DialogContent } from "../turn/dialog.ts";
import type { TurnView } from "./turns/view_types.ts";

/**
 * `permission` and `question` are dialogs. `replied` has an open card, and `finished` ended a turn
 * without one. `repairing` has been sent a repair request. `quiet` has shown no activity for a long
 * time in mid-turn, and its host does not report that it is still running.
 */
export type Status =
  | "permission"
  | "question"
  | "error"
  | "interrupted"
  | "replied"
  | "finished"
  | "quiet"
  | "working"
  | "repairing";

/** The reply that awaits the user. */
interface OpenCard {
  /** The id and the turn of its record. */
  id: string;
  turn: string;
  /** `null` if the reply has no card. */
  card: Card | null;
}

/**
 * One thing that a session is waiting for its user to do. For a `card`, `detail` is its Response.
 * For `stopped`, `detail` is the host's error message.
 */
export interface Request extends Omit<DialogContent, "kind" | "edit"> {
  /** Unique, and changes if the content does. A card uses its record's id. */
  id: string;
  kind: "card" | "stopped" | DialogContent["kind"];
  /** One line. For a permission without a description this is the command, which may be secret. */
  summary: string;
  /** What to do about a `stopped` session. */
  advice: string;
  /**
   * False if the content is not stored or has an unknown shape. Only the window can answer then.
   */
  hasContent: boolean;
  /** The host's dialog. `agent` names a subagent, and `hostId` is what an answer is addressed to. */
  dialog: { tool: string | null; agent: string | null; hostId: string | null } | null;
}

/** One session in the inbox. */
export interface Row {
  host: HostId;
  session: string;
  cwd: string | null;
  /** The session's name, else its card's Latest, else the start of its first prompt. */
  title: string;
  /** The folder's name, with enough of its path to tell it from the others in the inbox. */
  folder: string;
  status: Status;
  /** When this status began, in ISO 8601. */
  ts: string;
  needsYou: boolean;
  /** Identifies what the row shows. It changes only when there is something new to see. */
  news: string;
  /** Whether it has stopped with news that the user has not opened on the page. */
  isNew: boolean;
  /** Whether its window is gone; `null` where that cannot be known. */
  closed: boolean | null;
  /** Whether its window is open. If that is unknown, whether it was active in the last day. */
  live: boolean;
  /** Whether its card says Wait, and nothing is known to be running. */
  stalled: boolean;
  /** Whether it closed within the last week while something was asked of the user. */
  unanswered: boolean;
  /** Whether the user went back to an earlier point. The status is then `interrupted`. */
  rewound: boolean;
  archived: boolean;
  scripted: boolean;
  /** Whether Plain Speak is switched off for it. */
  off: boolean;
  /** The TLDR, the reply's first line, or the summary of a dialog. */
  summary: string;
  /** The request that the window shows. `null` if there is none, or the order is uncertain. */
  request: Request | null;
  /** The session's other requests. */
  queued: Request[];
  /** The card stays open during a subagent's dialog and during a turn that the host began. */
  openCard: OpenCard | null;
  /** The open card's action and questions, while the status is `replied`. */
  action: Action | null;
  questions: Question[];
  /** The host's id for its latest turn, and whether that turn is still running. */
  turn: string | null;
  running: boolean;
  /** How many prompts the user has sent, and a fingerprint of the last. */
  prompts: number;
  lastPrompt: string | null;
  /** The host's own folder for this session, such as `CLAUDE_CONFIG_DIR` or `CODEX_HOME`. */
  profile: string | null;
  /** The agent's mode that an answer would run in. Set only if the window may show another. */
  mode: string | null;
  transcript: string | null;
  /** The command that reopens it. Offer it only if `closed` is not false. */
  resume: string | null;
  /** The `emojis` setting in the session's folder. */
  emojis: boolean;
}

/** The parts of the inbox below the live sessions. */
export type Fold = "closed" | "scripted" | "archived";

/** The live sessions, most urgent first, and then as many of the others as were asked for. */
export interface Inbox {
  rows: Row[];
  /** How many sessions have no row here. */
  unlisted: Record<Fold, number>;
  /** Whether the master switch is off. */
  off: boolean;
  /** Problems that affect more than one session, one line each. */
  notices: string[];
  /** How many damaged records were skipped. */
  torn: number;
}

/** The latest turns of one session. */
export interface SessionView {
  host: HostId;
  session: string;
  cwd: string | null;
  emojis: boolean;
  /** Oldest first. */
  turns: TurnView[];
  /** Whether there are earlier turns. */
  more: boolean;
  /** Sentences that tell the reader what is missing. */
  notices: string[];
}
