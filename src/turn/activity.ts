// What is remembered of a session for the inbox. It holds no text. session/machine.ts changes it.

import type { ErrorCause } from "../transcript/model.ts";

/** A permission prompt, a question tool or a plan that holds a session until the user answers. */
export interface Dialog {
  kind: "permission" | "question" | "plan";
  /** The tool that asks, where the host names it. */
  tool: string | null;
  /** Tells this call from the tool's other calls, usually as a fingerprint of the input. */
  call: string | null;
  /** The subagent that asks; `null` for the main agent. */
  agent: string | null;
  /** The host's own id for this dialog or its call. An answer is addressed to this id. */
  hostId?: string;
  /** Its place among the window's dialogs, where that is known. The lowest is on screen. */
  order?: number;
}

/** A dialog that has been reported and not yet answered. */
export interface OpenDialog extends Dialog {
  /** The number and the time of the event that opened it. */
  seq: number;
  ts: string;
  /** The registrations that have reported it. A second report by the same one is a new dialog. */
  reporters?: string[];
  /** Whether it follows the end of a turn, as Codex's offer to carry out a plan does. */
  afterTurn?: boolean;
}

/** What a reply wants of its user, from the least to the most. */
export const WANTS = ["nothing", "reading", "action", "answers"] as const;

/** A reply, by the id of its record. */
export interface ReplyRef {
  id: string;
  wants: typeof WANTS[number];
  /** Whether its card says Wait. */
  waits?: boolean;
}

/** The process of a host's window, as the launcher saw it. */
export interface WindowProcess {
  pid: number;
  /** When it started, which tells it from a later process with the same number. */
  start: string;
  /** The boot and the container in which the pid is valid. `boot` is "ps" if `ps` listed it. */
  boot: string;
  container: string;
}

/** A session's state after the events so far. */
export interface Activity {
  /** How many events have changed it. */
  seq: number;
  /** What the main agent is doing. `repairing` is being asked for its card. */
  state: "working" | "repairing" | "idle" | "interrupted" | "error";
  /** When that began, in ISO 8601, and the event that began it. */
  ts: string;
  since: number;
  /** The host's id for the current turn, and for the latest ones before it. */
  turn: string | null;
  pastTurns: string[];
  /** Who began the current turn; `null` if no prompt was seen for it. */
  begunBy: "user" | "system" | null;
  /** How many prompts the user has sent, and a fingerprint of the last. */
  prompts: number;
  lastPrompt: string | null;
  /** Whether a prompt waits for the current turn to end. */
  queued: boolean;
  /** Whether the current turn's stop has come. With a prompt queued, the state is still `working`. */
  stopped: boolean;
  /** Whether work may be running in the background. */
  background: boolean;
  /** Whether the host said at the last stop that work or a wake-up will follow, if it could tell. */
  expects?: "work" | "nothing";
  /** Whether the window closed while a dialog was open. */
  leftAtDialog?: boolean;
  /** The reply that awaits the user. */
  open: ReplyRef | null;
  /** Oldest first. */
  dialogs: OpenDialog[];
  /**
   * Set from a rewind until the next turn. `to` is the last transcript row that was kept, or `""`
   * for none. It is missing if the transcript already shows the rewind, or the host cannot say.
   */
  rewound?: { to?: string };
  /** Why the turn failed, while the state is `error`. */
  errorCause?: ErrorCause;
  /** Whether the host has said that the session is over. */
  ended: boolean;
}

/** How far a prompt's time in the transcript may be from the time of its hook. */
export const PROMPT_SLACK_MS = 3000;

/** Whether the main agent is in the middle of a turn. */
export function isRunning({ state }: Activity): boolean {
  return state === "working" || state === "repairing";
}

/** Whether a turn is running or a dialog is open, even a subagent's. */
export function isMidTurn(activity: Activity): boolean {
  return isRunning(activity) || activity.dialogs.length > 0;
}
