/** The agent CLIs that Plain Speak knows, each with the name that its users know it by. */
const HOST_NAMES = {
  "claude-code": "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  opencode: "OpenCode",
  cursor: "Cursor",
  kimi: "Kimi Code",
  hermes: "Hermes",
  devin: "Devin",
  copilot: "Copilot CLI",
  qwen: "Qwen Code",
} as const;

/** One of {@linkcode HOST_IDS}. */
export type HostId = keyof typeof HOST_NAMES;

/** The ids of the agent CLIs that Plain Speak knows. */
export const HOST_IDS = Object.keys(HOST_NAMES) as readonly HostId[];

/** A host's name as its users know it. */
export function hostName(host: HostId): string {
  return HOST_NAMES[host];
}

/** Whether a word names a host. */
export function isHostId(word: string): word is HostId {
  return (HOST_IDS as readonly string[]).includes(word);
}

/** Something the agent said: one whole message, its text blocks joined. */
export interface TextStep {
  /** The type of step. */
  kind: "text";
  /** Markdown, as written. */
  text: string;
  /** Its line in the file, from 1; 0 when only the end of the file was read. */
  line: number;
  /** Unique within the session, even among messages with the same text. */
  id?: string;
}

/** One of the answers that a question tool offers. */
export interface AskedOption {
  /** What the user picks. */
  label: string;
  /** What it means, or `""`. */
  description: string;
  /** What the host calls it in an answer, if not its label. */
  id?: string;
}

/** A question or a plan that the agent showed the user with a tool. */
export interface Asked {
  /** A plan asks for approval. */
  kind: "question" | "plan";
  /** What the host calls a question in its answers. */
  id?: string;
  /** Markdown. `""` for a plan that the host does not record. */
  text: string;
  /** Empty for a plan or an open question. */
  options: AskedOption[];
  /** Whether several options may be picked. */
  multiple?: boolean;
  /** The labels of the options that the user picked. */
  picked?: string[];
  /** `null` until there is a result; `other` for one that is not the user's, such as an error. */
  outcome: "answered" | "approved" | "declined" | "other" | null;
  /** The user's answer or feedback, or for `other` the tool's result. */
  words: string;
}

/** A tool call with its result. A delegation to a subagent is one of these. */
export interface ToolStep {
  /** The type of step. */
  kind: "tool";
  /** The host's name for the tool. */
  name: string;
  /** The command, query, path or delegated prompt. */
  detail: string;
  /** For a file edit: its lines, each starting with `+`, `-` or a space, or the tool's own patch. */
  diff?: string;
  /** `null` until the tool has returned. */
  result: string | null;
  /** Whether the tool reported an error. */
  failed: boolean;
  /** Whether the tool ran a subagent. */
  subagent: boolean;
  /** The questions or the plan, if the tool asks the user something. */
  asked?: Asked[];
}

/** One thing that happened in a turn, in source order. */
export type Step =
  | TextStep
  | ToolStep
  /** Reasoning, kept only as its length. */
  | { kind: "thinking"; chars: number }
  /** The user spoke while the agent was busy. */
  | { kind: "steer"; text: string }
  /** A stop hook sent the agent back. `ours` marks a Plain Speak repair request. */
  | { kind: "redrive"; text: string; ours: boolean }
  /** The context was replaced by a summary, which is `""` where the host hides it. */
  | { kind: "compaction"; summary: string }
  /** A notice or an error message from the host. */
  | { kind: "system"; text: string };

/**
 * How a turn ended. `open` is still running, or cut off by the end of the file. `completed` means
 * that the last model step gave a final message, whether or not the host has closed the turn.
 */
export type TurnEnd = "completed" | "interrupted" | "error" | "token-limit" | "open";

/** Why a request to the model failed, by the host's error code and never by its wording. */
export type ErrorCause = "usage-limit" | "credit" | "login" | "other";

/** A failed request to the model. */
export interface HostError {
  /** The host's own message, or `""`. */
  message: string;
  /** Decides what the user is advised to do. */
  cause: ErrorCause;
}

/** A prompt and all that followed it, up to the next prompt. */
export interface Turn {
  /** The host's id for the turn where it has one. Equal in sessions forked from one another. */
  id: string;
  /** The id of its first row, where the host has one besides the id that it gives its hooks. */
  rowId?: string;
  /** The line where it starts, from 1; 0 when only the end of the file was read. */
  line: number;
  /** When it started, in ISO 8601. */
  ts: string | null;
  /** What was asked, without injected context. */
  prompt: string;
  /** `system` when the host started the turn, as when background work finishes. */
  origin: "user" | "system";
  /** What happened. */
  steps: Step[];
  /** How it ended. */
  end: TurnEnd;
  /** The failure that ended it, where the host records one. */
  error?: HostError;
  /** Whether our directive, reminder or repair request has appeared in the session by this turn. */
  directed: boolean;
  /** Whether Plain Speak is switched off for the session at this turn. */
  off?: boolean;
  /** Whether a compaction or a rewind has dropped the directive, and none has been sent since. */
  directiveLost?: boolean;
  /** Whether the host has written its end-of-turn row, which follows the stop hooks. */
  closed?: boolean;
  /** Whether turns that followed it were undone. */
  undoneAfter?: boolean;
  /** Whether it ran in plan mode. */
  plan?: boolean;
  /** Whether background work that it began was still running when it ended. */
  background?: boolean;
}

/** What is known of a session besides its turns. */
export interface SessionInfo {
  /** Which agent CLI ran it. */
  host: HostId;
  /** The id that the host gives its hooks. */
  id: string;
  /** The project folder. */
  cwd: string | null;
  /** Whether it is a subagent's own session. */
  subagent: boolean;
  /** The time of the transcript's first row, in ISO 8601. */
  began?: string;
  /** Whether the user has undone any of its turns. */
  hasUndoneTurns?: boolean;
}

/** A whole conversation, from any host. */
export interface Session extends SessionInfo {
  /** Oldest first. */
  turns: Turn[];
}
