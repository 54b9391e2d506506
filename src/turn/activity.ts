// The stored state behind a session's inbox row. It holds no text. session/machine.ts updates it.

import type { ErrorCause } from "../transcript/model.ts";

/** A permission prompt, a question tool or a plan that blocks a session until the user answers. */
export interface Dialog {
  kind: "permission" | "question" | "plan";
  /** The tool that asks, where the host names it. */
  tool: string | null;
  /** Identifies the tool call, usually by a fingerprint of its input. */
  call: string | null;
  /** The subagent that asks; `null` for the main agent. */
  agent: string | null;
  /** The host's own id for this dialog or its call. An answer is addressed to this id. */
  hostId?: string;
  /** Its position among the window's dialogs, if known. The lowest is on screen. */
  order?: number;
}

/** A dialog that has been reported and not yet answered. */
export interface OpenDialog extends Dialog {
  /** The sequence number and the time of the event that opened it. */
  seq: number;
  ts: string;
  /** The registrations that have reported it. A second report by the same one is a new dialog. */
  reporters?: string[];
  /** Whether it follows the end of a turn, as Codex's offer to carry out a plan does. */
  afterTurn?: boolean;
}

/** What a reply needs from the user, from least to most urgent. */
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
  /** Its start time, which distinguishes it from a later process with the same pid. */
  start: string;
  /** The boot and the container in which the pid is valid. `boot` is "ps" if `ps` listed it. */
  boot: string;
  container: string;
}

/** A session's state after the events so far. */
export interface Activity {
  /** How many events have changed it. */
  seq: number;
  /** What the main agent is doing. `repairing` means that it has been sent a repair request. */
  state: "working" | "repairing" | "idle" | "interrupted" | "error";
  /** When this state began, in ISO 8601, and the `seq` of the event that began it. */
  ts: string;
  since: number;
  /** The host's ids for the current turn and for the most recent turns before it. */
  turn: string | null;
  pastTurns: string[];
  /** Who began the current turn; `null` if no prompt was seen for it. */
  begunBy: "user" | "system" | null;
  /** How many prompts the user has sent, and a fingerprint of the last. */
  prompts: number;
  lastPrompt: string | null;
  /** Whether a prompt is queued until the current turn ends. */
  queued: boolean;
  /** Whether the current turn has stopped. If a prompt is queued, the state is still `working`. */
  stopped: boolean;
  /** Whether work may be running in the background. */
  background: boolean;
  /** Whether background work or a scheduled prompt will follow the last stop, if the host says. */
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

/** The largest expected gap between a prompt's time in the transcript and the time of its hook. */
export const PROMPT_SLACK_MS = 3000;

/** Whether the main agent is in the middle of a turn. */
export function isRunning({ state }: Activity): boolean {
  return state === "working" || state === "repairing";
}

/** Whether a turn is running or a dialog is open, even a subagent's. */
export function isMidTurn(activity: Activity): boolean {
  return isRunning(activity) || activity.dialogs.length > 0;
}

/** Whether the current turn has stopped, and no reply is open. */
export function stoppedWithoutReply({ stopped, open }: Activity): boolean {
  return stopped && !open;
}
