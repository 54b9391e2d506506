// The events that hosts send and the verdicts that we return, in a form common to all hosts.

import type { HostError, HostId } from "../transcript/model.ts";
import type { Dialog } from "./activity.ts";
import type { DialogContent } from "./dialog.ts";

/** What every event carries. */
export interface EventBase {
  host: HostId;
  session: string;
  cwd: string | null;
  transcript: string | null;
  /** The host's turn id, if a repair does not change it. If `null`, turns are counted by prompt. */
  turn: string | null;
  /** Whether a person is reading. `null` when the host gives no sign either way. */
  attended: boolean | null;
  model: string | null;
  /** The host's settings folder, if the host can have several. */
  profile?: string;
  /** The agent's mode that an answer would run in. Set only if the window may show another. */
  mode?: string;
}

/** The model's context was started: at launch, or after a resume, a clear or a compaction. */
export interface StartEvent extends EventBase {
  kind: "start";
  /** Whether the earlier history is still in the model's context. */
  resumed: boolean;
  /** Whether that history contains the directive. Missing if that cannot be checked. */
  hasDirective?: boolean;
}

/** A prompt is about to be sent to the model. */
export interface PromptEvent extends EventBase {
  kind: "prompt";
  text: string;
  /** `system` when the host wrote it, as when background work finishes. */
  origin: "user" | "system";
  /** False if the directive is known to have left the context. */
  hasDirective?: boolean;
}

/** Why no repair request can be sent at this stop, whatever the reply says. */
export type HostExemption = "plan" | "token-limit" | "answer-would-be-hidden" | "host-cannot-ask";

/** The main agent has finished a message and is about to stop. */
export interface StopEvent extends EventBase {
  kind: "stop";
  /** The final message, or `null` if this turn's text could not be read. */
  reply: string | null;
  /** Whether the host says that the turn had no text, as after an error. */
  hadNoText?: boolean;
  /**
   * The earlier messages since the last prompt or hook feedback. If missing, the transcript is
   * read.
   */
  earlier?: string[];
  /**
   * Distinguishes a new message from a repeated event. If `null`, the text and `sentBack` are used.
   */
  messageId: string | null;
  /** The host's flag that some hook has sent this turn back. Only `true` is reliable. */
  sentBack: boolean;
  /** Whether a tool ran since the turn was last sent back. */
  usedTool: boolean;
  exemption: HostExemption | null;
  /** Checks for an exemption that is slow to detect. Called only if a repair is due. */
  findExemption?: () => HostExemption | null;
  /**
   * The host shows only a turn's last message, so a repair request must ask for the reply again.
   */
  keepsLastMessageOnly?: boolean;
  /** The ids of background work that is still running. */
  backgroundTasks: string[];
  /** Whether that work includes a subagent. Unlike a server, a subagent always reports back. */
  awaitsSubagent?: boolean;
  /** Prompts that the host has scheduled. When they arrive, they look like the user's. */
  scheduled?: string[];
  /** Whether work or a scheduled wake-up will follow. Missing if the host does not say. */
  expects?: "work" | "nothing";
  /** A plan that the turn ends on, and that the window now offers to carry out. */
  content?: DialogContent;
}

/** A notification from the host. It needs no verdict. */
export interface SignalEvent extends EventBase {
  kind: "signal";
  signal:
    /** The context was summarised, and no start event will follow. */
    | "compacted"
    /** A prompt that was typed during a turn will not start a separate turn. */
    | "dequeued"
    /** The user has gone back to before the latest turn. */
    | "rewound"
    | "interrupted"
    | "error"
    | "ended"
    /** The turn is blocked until the user allows a step, answers a question or approves a plan. */
    | Dialog["kind"]
    /** A dialog was answered, or a tool call that may have had a dialog has ended. */
    | "released"
    /** The window now shows this one of its open dialogs. */
    | "shown";
  /** The fields that identify the dialog. Hosts give different ones. */
  dialog?: Partial<Omit<Dialog, "kind">>;
  /** With the signal `rewound`: the last transcript row that was kept, or `""` for none. */
  rewoundTo?: string;
  /** What the dialog shows. */
  content?: DialogContent;
  /** What went wrong, with the signal `error`. */
  error?: HostError;
}

/** Some lines of a streaming message, just before they are displayed. */
export interface BatchEvent extends EventBase {
  messageId: string;
  index: number;
  final: boolean;
  delta: string;
}

/** Any event that the policy decides. */
export type HostEvent = StartEvent | PromptEvent | StopEvent | SignalEvent;

/** What a host can do. The policy reads these and never a host's name. */
export interface Traits {
  /** Which event's output carries the directive. If it is still missing, the next prompt's does. */
  directiveAt: "start" | "prompt";
  /**
   * What happens to the directive when a session is resumed.
   * - `keeps`: it stays in the history, so sending it again would duplicate it.
   * - `drops`: the host removes it.
   * - `drops-start`: the host removes it if the start event carried it, but not if a prompt did.
   * - `dedupes`: the host removes duplicates, so it is always safe to send.
   */
  onResume: "keeps" | "drops" | "drops-start" | "dedupes";
  /** False where the host would print the reminder on screen. */
  reminder: boolean;
  /** The card is redrawn on screen. Any other host is asked for the compact form. */
  redraws?: boolean;
  /** A prompt typed during a turn is reported at once, and may then run as a turn of its own. */
  queuesPrompts?: boolean;
  /** The start event is sent with the first prompt, and may arrive after it. */
  startsWithPrompt?: boolean;
  /** A directive that was given at the start is still there after a compaction. */
  startSurvivesCompaction?: boolean;
}

/** What to tell the host. Empty means: change nothing. */
export interface Verdict {
  /** The directive, for the model. */
  directive?: string;
  /** One line for the model: the reminder, or a note that Plain Speak is off. */
  line?: string;
  /** A repair request, which sends the turn back to the agent. */
  ask?: string;
  /** One line for the user. */
  notice?: string;
}

/** All that a verdict adds to the model's context, as one text. */
export function contextOf({ directive, line }: Verdict): string {
  return [directive, line].filter(Boolean).join("\n\n");
}
