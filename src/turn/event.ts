// What a host tells us and what we answer, in words that belong to no host.

import type { HostError, HostId } from "../transcript/model.ts";
import type { Dialog } from "./activity.ts";
import type { DialogContent } from "./dialog.ts";

/** What every event carries. */
export interface EventBase {
  host: HostId;
  session: string;
  cwd: string | null;
  transcript: string | null;
  /** The host's turn id, if it stays the same through a repair. Else real prompts are counted. */
  turn: string | null;
  /** Whether a person is reading. `null` when the host gives no sign either way. */
  attended: boolean | null;
  model: string | null;
  /** The host's own folder, where it can have several. */
  profile?: string;
  /** The mode that an answer would run in, where the window may be showing another. */
  mode?: string;
}

/** A context began: at launch, or after a resume, a clear or a compaction. */
export interface StartEvent extends EventBase {
  kind: "start";
  /** Whether the earlier history is still in the model's context. */
  resumed: boolean;
  /** Whether that history holds the directive, where the host lets us see it. */
  hasDirective?: boolean;
}

/** A message is on its way to the model. */
export interface PromptEvent extends EventBase {
  kind: "prompt";
  text: string;
  /** `system` when the host wrote it, as when background work finishes. */
  origin: "user" | "system";
  /** False where the host lets us see that the directive has left the context. */
  hasDirective?: boolean;
}

/** Why a host cannot be asked at this stop, whatever the reply says. */
export type HostExemption = "plan" | "token-limit" | "answer-would-be-hidden" | "host-cannot-ask";

/** The main agent has finished a message and is about to stop. */
export interface StopEvent extends EventBase {
  kind: "stop";
  /** The final message, or `null` when this turn's text could not be had. */
  reply: string | null;
  /** Whether the host says that the turn had no text, as after an error. */
  hadNoText?: boolean;
  /** The messages before it, since the user or a hook last spoke. Else the transcript tells. */
  earlier?: string[];
  /** Tells a new message from a repeated event. Without it, the text and `sentBack` do. */
  messageId: string | null;
  /** The host's loop flag: some hook has sent this turn back. Believed only when true. */
  sentBack: boolean;
  /** Whether a tool ran since the turn was last sent back. */
  usedTool: boolean;
  exemption: HostExemption | null;
  /** Looks for an exemption that costs too much to find at every stop. Called if a repair is due. */
  findExemption?: () => HostExemption | null;
  /** The reader will see only the turn's last message, so a request asks for this one again too. */
  keepsLastMessageOnly?: boolean;
  /** The ids of background work that is still running. */
  backgroundTasks: string[];
  /** Whether some of that work is a subagent's, which unlike a server is sure to report back. */
  awaitsSubagent?: boolean;
  /** The prompts that the host will send by itself later, and that will look like the user's. */
  scheduled?: string[];
  /** Whether work or a scheduled wake-up will follow. Missing if the host does not say. */
  expects?: "work" | "nothing";
  /** A plan that the turn ends on, and that the window now offers to carry out. */
  content?: DialogContent;
}

/** Something happened that needs no answer. */
export interface SignalEvent extends EventBase {
  kind: "signal";
  signal:
    /** The context was summarised, and no start event will follow. */
    | "compacted"
    /** A prompt that was typed during a turn will not begin one of its own. */
    | "dequeued"
    /** The user has gone back to before the latest turn. */
    | "rewound"
    | "interrupted"
    | "error"
    | "ended"
    /** The host holds the turn until the user allows a step, answers or approves a plan. */
    | Dialog["kind"]
    /** A dialog is answered, or a tool has ended that may have had one. */
    | "released"
    /** The window now shows this one of its open dialogs. */
    | "shown";
  /** Which dialog, as far as the host says. */
  dialog?: Partial<Omit<Dialog, "kind">>;
  /** With the signal `rewound`: the last transcript row that was kept, or `""` for none. */
  rewoundTo?: string;
  /** What the dialog shows. */
  content?: DialogContent;
  /** What went wrong, with the signal `error`. */
  error?: HostError;
}

/** Some lines of a message, on their way to the screen. */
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
  /** Which event's output carries the directive. A prompt always does when it is still missing. */
  directiveAt: "start" | "prompt";
  /**
   * What a resume does with a directive: the history `keeps` it, so a second would pile up; the
   * host `drops` it; it `drops-start` output but keeps a prompt's; or the host `dedupes` by itself,
   * so that it is always safe to send.
   */
  onResume: "keeps" | "drops" | "drops-start" | "dedupes";
  /** False where the host would print the reminder on screen. */
  reminder: boolean;
  /** The card is redrawn on screen. Any other host is asked for the compact form. */
  redraws?: boolean;
  /** A prompt typed during a turn is reported at once, and may then run as a turn of its own. */
  queuesPrompts?: boolean;
  /** The start comes alongside the first prompt, and may come after it. */
  startsWithPrompt?: boolean;
  /** A directive that was given at the start is still there after a compaction. */
  startSurvivesCompaction?: boolean;
}

/** What to tell the host. Empty means: change nothing. */
export interface Verdict {
  /** The directive, for the model. */
  directive?: string;
  /** One line for the model: the reminder, or word that Plain Speak is off. */
  line?: string;
  /** Send the turn back with this request. */
  ask?: string;
  /** One line for the user. */
  notice?: string;
}

/** All that a verdict adds to the model's context, as one text. */
export function contextOf({ directive, line }: Verdict): string {
  return [directive, line].filter(Boolean).join("\n\n");
}
