// Applies a hook's event to the session's stored activity.

import { tryStat } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import type { Activity, WindowProcess } from "../turn/activity.ts";
import type { HostEvent, SignalEvent } from "../turn/event.ts";
import type { Effects, HeldText, PolicyInput, SessionState } from "../turn/state.ts";
import { modeOf } from "../turn/switches.ts";
import { isRepairRequest } from "../turn/wording.ts";
import { advance, blankActivity, type SessionEvent } from "./machine.ts";
import { newsOf, replyRef } from "./status.ts";

const REMEMBERED_WINDOWS = 4;

/** What a row's `lastPrompt` is, once this text has arrived as a prompt. */
function promptPrint(text: string): string {
  return fingerprint(text.trim());
}

/** A host cuts a long prompt short where it lists it. */
function schedulePrint(text: string): string {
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
      const by = input.state.scheduled?.includes(schedulePrint(event.text))
        ? "system"
        : event.origin;
      return { ...when, kind: "prompt", by, print: promptPrint(event.text), queues };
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
function beginsRow({ kind }: SessionEvent): boolean {
  return kind === "prompt" || kind === "stop" || kind === "dialog" || kind === "error";
}

/** The windows that a session is in, after an event from one of them. */
function windowsAfter(
  known: WindowProcess[],
  { kind }: SessionEvent,
  window: WindowProcess | null,
): WindowProcess[] {
  const others = known.filter(({ pid }) => pid !== window?.pid);
  // A closing terminal may be unidentifiable. Among several windows, the process check finds it.
  if (kind === "ended") return window || known.length > 1 ? others : [];
  if (window) return [...others, window].slice(-REMEMBERED_WINDOWS);
  // The user has continued where no window can be seen, such as in an editor.
  return kind === "prompt" || kind === "resumed" ? [] : known;
}

/** A session's state once an event, and what the policy made of it, are noted for the inbox. */
function stateAfter(
  event: HostEvent,
  input: PolicyInput & { window: WindowProcess | null },
  effects: Effects,
): SessionState {
  const { state } = effects;
  const next = sessionEventOf(event, input, effects);
  if (!next) return state;
  // A session that is in the inbox is followed even while it is off, or its row would go stale.
  if (!state.activity && !(beginsRow(next) && isOn(event, { ...input, state }))) return state;

  let before = state.activity ?? blankActivity(next.ts);
  const known = state.windows ?? [];
  const windows = windowsAfter(known, next, input.window);
  const hasChangedWindow = known.length > 0 && windows.at(-1)?.pid !== known.at(-1)!.pid;
  if (next.kind === "ended" && windows.length) {
    // The session is still open in another window, so only this window's turn ends.
    const cut = { kind: "interrupted", turn: null, ts: next.ts } as const;
    return { ...state, windows, activity: hasChangedWindow ? advance(before, cut) : before };
  }
  // Each window has its own turn, so one from another window is not late.
  if (hasChangedWindow && input.window && beginsRow(next)) {
    before = { ...before, pastTurns: before.pastTurns.filter((turn) => turn !== event.turn) };
  }
  const activity = advance(before, next);
  if (activity === before) return state;

  // A resume may first name a file that is then thrown away, and a subagent may name its own.
  const isOwnFile = event.kind !== "start" && !(event.kind === "signal" && event.dialog?.agent);
  const transcript = (isOwnFile && event.transcript) || state.transcript;
  const transcriptSize = transcript ? tryStat(transcript)?.size ?? null : null;
  const seen = { at: input.startedAt, transcriptSize };
  // An archived session comes back with its first news, and then stays back.
  const hasNews = next.kind !== "ended" && next.kind !== "resumed" &&
    newsOf(activity) !== newsOf(before) && newsOf(activity) !== state.archived;
  const archived = hasNews ? undefined : state.archived;
  const cwd = event.cwd ?? state.cwd;
  const mode = event.mode ?? state.mode;
  const noted = { ...state, activity, seen, windows, transcript, cwd, mode, archived };
  // A signal may come from a helper process, which says nothing about who is reading.
  if (event.kind === "signal") return noted;
  const scheduled = event.kind === "stop" ? event.scheduled?.map(schedulePrint) : state.scheduled;
  return { ...noted, profile: event.profile, scheduled, scripted: event.attended === false };
}

/** The number under which an event's text is held: that of the dialog or error that it reported. */
function heldNumber(before: Activity | null, after: Activity, text: HeldText): number | undefined {
  if (text.error) return after.state === "error" ? after.since : undefined;
  const dialog = after.dialogs.find((dialog) => !before?.dialogs.includes(dialog));
  const earlier = before?.dialogs.find(({ seq }) => seq === dialog?.seq);
  // The reporter that knows the host's id can answer the dialog, so its content is the one to show.
  return earlier?.hostId ? undefined : dialog?.seq;
}

/** What to store for the inbox after an event: the session's state, and any text to hold. */
export function track(
  event: HostEvent,
  input: PolicyInput & { window: WindowProcess | null; heldText?: HeldText },
  effects: Effects,
): Pick<Effects, "state" | "held"> {
  const state = stateAfter(event, input, effects);
  const { heldText } = input;
  if (!heldText || !state.activity || !isOn(event, { ...input, state })) return { state };
  const number = heldNumber(effects.state.activity, state.activity, heldText);
  return number === undefined ? { state } : { state, held: { [number]: heldText } };
}
