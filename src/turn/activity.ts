// What is remembered of a session for the inbox. It holds no text. session/machine.ts changes it.

/** A permission prompt or a question tool that holds a session until the user answers it. */
export interface Dialog {
  kind: "permission" | "question";
  /** The tool that asks, where the host names it. */
  tool: string | null;
  /** Tells this call from the tool's other calls: the host's id, or a fingerprint of the input. */
  call: string | null;
  /** The subagent that asks; `null` for the main agent. */
  agent: string | null;
}

/** What a reply wants of its user, from the least to the most. */
export const WANTS = ["nothing", "reading", "action", "answers"] as const;

/** A reply, by the id of its record. */
export interface ReplyRef {
  id: string;
  wants: typeof WANTS[number];
}

/** The process of a host's window, as the launcher saw it. */
export interface WindowProcess {
  pid: number;
  /** When it started, which tells it from a later process with the same number. */
  start: string;
  /** Where the number holds: which boot and which container. `boot` is "ps" if that saw it. */
  boot: string;
  container: string;
}

/** Where a session stands after the events so far. */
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
  /** The reply that awaits the user. */
  open: ReplyRef | null;
  /** Oldest first, each with the event that opened it and its time. */
  dialogs: (Dialog & { seq: number; ts: string })[];
  /** Whether the host has said that the session is over. */
  ended: boolean;
}

/** A host notes a prompt in its transcript about when it tells our hook. */
export const PROMPT_SLACK_MS = 3000;

/** Whether the main agent is in the middle of a turn. */
export function isRunning({ state }: Activity): boolean {
  return state === "working" || state === "repairing";
}

/** Whether anything is under way, be it only a subagent's dialog. */
export function isMidTurn(activity: Activity): boolean {
  return isRunning(activity) || activity.dialogs.length > 0;
}
