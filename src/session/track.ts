// Applies a hook's event to the session's stored activity.

import { tryStat } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import type { Env } from "../config/paths.ts";
import type { Activity, WindowProcess } from "../turn/activity.ts";
import type { HostEvent, SignalEvent } from "../turn/event.ts";
import type { Effects, HeldText, PolicyInput, SessionState } from "../turn/state.ts";
import { modeOf } from "../turn/switches.ts";
import { isRepairRequest } from "../turn/wording.ts";
import { advance, blankActivity, type SessionEvent } from "./machine.ts";
import { newsOf, replyRef } from "./status.ts";

const REMEMBERED_WINDOWS = 4;

/** The fingerprint that is stored as `lastPrompt`. */
function promptHash(text: string): string {
  return fingerprint(text.trim());
}

/** The fingerprint of a scheduled prompt. Hosts truncate those, so only the start is used. */
function scheduledPromptHash(text: string): string {
  return fingerprint(text.trim().slice(0, 200));
}

type When = Pick<SessionEvent, "turn" | "ts">;

function signalEvent(event: SignalEvent, when: When, reporter: string): SessionEvent | null {
  const { signal, dialog = {}, error } = event;
  switch (signal) {
    case "compacted":
      return null;
    case "permission":
    case "question":
    case "plan": {
      const unnamed = { kind: signal, tool: null, call: null, agent: null };
      return { ...when, kind: "dialog", dialog: { ...unnamed, ...dialog }, reporter };
    }
    case "error":
      return { ...when, kind: signal, cause: error?.cause };
    case "rewound":
      return { ...when, kind: signal, to: event.rewoundTo };
    case "released":
    case "shown":
      return { ...when, kind: signal, dialog };
    default:
      return { ...when, kind: signal };
  }
}

function sessionEventOf(
  event: HostEvent,
  input: PolicyInput,
  effects: Effects,
): SessionEvent | null {
  const when = { turn: event.turn, ts: new Date(input.startedAt).toISOString() };
  switch (event.kind) {
    case "start":
      return event.resumed && !input.traits.startsWithPrompt ? { ...when, kind: "resumed" } : null;
    case "prompt": {
      if (isRepairRequest(event.text)) return null;
      const queues = input.traits.queuesPrompts;
      const by = input.state.scheduled?.includes(scheduledPromptHash(event.text))
        ? "system"
        : event.origin;
      return { ...when, kind: "prompt", by, hash: promptHash(event.text), queues };
    }
    case "signal":
      return signalEvent(event, when, input.via);
    case "stop": {
      const last = effects.entries.at(-1);
      // While Plain Speak is on, a stop without an entry is a repeat of an earlier stop.
      if (!last && isOn(event, { ...input, state: effects.state })) return null;
      return {
        ...when,
        kind: "stop",
        reply: last?.record ? replyRef(last.record) : null,
        repairing: Boolean(effects.verdict.ask),
        background: event.backgroundTasks.length > 0,
        expects: event.expects,
        offersPlan: event.content?.kind === "plan",
      };
    }
  }
}

function isOn(event: HostEvent, input: PolicyInput): boolean {
  const mode = modeOf(event, input);
  return mode === "card" || mode === "repair";
}

/** Whether an event is enough to put a session in the inbox. */
function createsRow({ kind }: SessionEvent): boolean {
  return kind === "prompt" || kind === "stop" || kind === "dialog" || kind === "error";
}

/** The window that called this hook, or `null` if the launcher found none. */
export function callingWindow(env: Env): WindowProcess | null {
  const [pid, start, boot, container = ""] = env.get("PLAIN_SPEAK_WINDOW")?.split(" ") ?? [];
  return start && boot ? { pid: Number(pid), start, boot, container } : null;
}

/** A session's windows, updated for an event from one of them. */
function windowsAfter(
  known: WindowProcess[],
  { kind }: SessionEvent,
  window: WindowProcess | null,
): WindowProcess[] {
  const others = known.filter(({ pid }) => pid !== window?.pid);
  // The launcher may fail to identify a window that is closing. If the session has several windows,
  // all are kept, and the process check finds the closed one later.
  if (kind === "ended") return window || known.length > 1 ? others : [];
  if (window) return [...others, window].slice(-REMEMBERED_WINDOWS);
  // The user has continued somewhere that has no identifiable window, such as an editor.
  return kind === "prompt" || kind === "resumed" ? [] : known;
}

/** A session's state, updated for an event and the policy's decision on it. */
function stateAfter(
  event: HostEvent,
  input: PolicyInput & { window: WindowProcess | null },
  effects: Effects,
): SessionState {
  const { state } = effects;
  const next = sessionEventOf(event, input, effects);
  if (!next) return state;
  // A session that has a row is tracked even while it is off, or the row would go stale.
  if (!state.activity && !(createsRow(next) && isOn(event, { ...input, state }))) return state;

  let before = state.activity ?? blankActivity(next.ts);
  const known = state.windows ?? [];
  const windows = windowsAfter(known, next, input.window);
  const hasChangedWindow = known.length > 0 && windows.at(-1)?.pid !== known.at(-1)!.pid;
  if (next.kind === "ended" && windows.length) {
    // The session is still open in another window, so only this window's turn ends.
    const interrupt = { kind: "interrupted", turn: null, ts: next.ts } as const;
    return { ...state, windows, activity: hasChangedWindow ? advance(before, interrupt) : before };
  }
  // Each window has its own turn, so an event from another window must not be dropped as late.
  if (hasChangedWindow && input.window && createsRow(next)) {
    before = { ...before, pastTurns: before.pastTurns.filter((turn) => turn !== event.turn) };
  }
  const activity = advance(before, next);
  if (activity === before) return state;

  // Ignore two transcript paths: the temporary file of a resume, and a subagent's own file.
  const isOwnFile = event.kind !== "start" && !(event.kind === "signal" && event.dialog?.agent);
  const transcript = (isOwnFile && event.transcript) || state.transcript;
  const transcriptSize = transcript ? tryStat(transcript)?.size ?? null : null;
  const seen = { at: input.startedAt, transcriptSize };
  // An archived session returns to the inbox as soon as it has news.
  const hasNews = next.kind !== "ended" && next.kind !== "resumed" &&
    newsOf(activity) !== newsOf(before) && newsOf(activity) !== state.archived;
  const archived = hasNews ? undefined : state.archived;
  const cwd = event.cwd ?? state.cwd;
  const mode = event.mode ?? state.mode;
  const updated = { ...state, activity, seen, windows, transcript, cwd, mode, archived };
  // A signal may come from a helper process, which says nothing about who is reading.
  if (event.kind === "signal") return updated;
  const scheduled = event.kind === "stop"
    ? event.scheduled?.map(scheduledPromptHash)
    : state.scheduled;
  return { ...updated, profile: event.profile, scheduled, scripted: event.attended === false };
}

/** The key under which an event's text is stored: the `seq` of the dialog or error it reported. */
function heldTextKey(before: Activity | null, after: Activity, text: HeldText): number | undefined {
  if (text.error) return after.state === "error" ? after.since : undefined;
  const dialog = after.dialogs.find((dialog) => !before?.dialogs.includes(dialog));
  const earlier = before?.dialogs.find(({ seq }) => seq === dialog?.seq);
  // Keep the content from the reporter that has the host's id, since it delivers the answer.
  return earlier?.hostId ? undefined : dialog?.seq;
}

/**
 * What to store for the inbox after an event: the session's state, and a dialog's or error's text.
 */
export function track(
  event: HostEvent,
  input: PolicyInput & { window: WindowProcess | null; heldText?: HeldText },
  effects: Effects,
): Pick<Effects, "state" | "held"> {
  const state = stateAfter(event, input, effects);
  const { heldText } = input;
  if (!heldText || !state.activity || !isOn(event, { ...input, state })) return { state };
  const key = heldTextKey(effects.state.activity, state.activity, heldText);
  return key === undefined ? { state } : { state, held: { [key]: heldText } };
}
