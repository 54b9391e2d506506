// What a hook's event means for the inbox.

import { tryStat } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import type { WindowProcess } from "../turn/activity.ts";
import type { HostEvent, SignalEvent } from "../turn/event.ts";
import type { Effects, SessionState, Situation } from "../turn/state.ts";
import { modeOf } from "../turn/switches.ts";
import { isRepairRequest } from "../turn/wording.ts";
import { advance, blankActivity, type Change } from "./machine.ts";
import { replyRef } from "./status.ts";

/** What a row's `lastPrompt` is, once this text has arrived as a prompt. */
export function promptPrint(text: string): string {
  return fingerprint(text.trim());
}

/** A host cuts a long prompt short where it lists it. */
function schedulePrint(text: string): string {
  return fingerprint(text.trim().slice(0, 200));
}

type When = Pick<Change, "turn" | "ts">;

function signalChange({ signal, dialog = {} }: SignalEvent, when: When): Change | null {
  switch (signal) {
    case "compacted":
      return null;
    case "permission":
    case "question": {
      const unnamed = { kind: signal, tool: null, call: null, agent: null };
      return { ...when, kind: "dialog", dialog: { ...unnamed, ...dialog } };
    }
    case "released":
      return { ...when, kind: signal, dialog };
    default:
      return { ...when, kind: signal };
  }
}

function changeOf(event: HostEvent, situation: Situation, effects: Effects): Change | null {
  const when = { turn: event.turn, ts: new Date(situation.startedAt).toISOString() };
  switch (event.kind) {
    case "start":
      return event.resumed && !situation.traits.startsWithPrompt
        ? { ...when, kind: "resumed" }
        : null;
    case "prompt": {
      if (isRepairRequest(event.text)) return null;
      const queues = situation.traits.queuesPrompts;
      const by = situation.state.scheduled?.includes(schedulePrint(event.text))
        ? "system"
        : event.origin;
      return { ...when, kind: "prompt", by, print: promptPrint(event.text), queues };
    }
    case "signal":
      return signalChange(event, when);
    case "stop": {
      const last = effects.entries.at(-1);
      // While it is on, the policy passes over only a stop that it has seen before.
      if (!last && isOn(event, { ...situation, state: effects.state })) return null;
      return {
        ...when,
        kind: "stop",
        reply: last?.record ? replyRef(last.record) : null,
        repairing: Boolean(effects.verdict.ask),
        background: event.backgroundTasks.length > 0,
      };
    }
  }
}

function isOn(event: HostEvent, situation: Situation): boolean {
  const mode = modeOf(event, situation);
  return mode === "card" || mode === "repair";
}

/** Whether a change is enough to put a session in the inbox. */
function beginsRow({ kind }: Change): boolean {
  return kind === "prompt" || kind === "stop" || kind === "dialog" || kind === "error";
}

/** A session's state once an event, and what the policy made of it, are noted for the inbox. */
export function track(
  event: HostEvent,
  situation: Situation & { window: WindowProcess | null },
  effects: Effects,
): SessionState {
  const { state } = effects;
  const change = changeOf(event, situation, effects);
  if (!change) return state;
  // A session that is in the inbox is followed even while it is off, or its row would go stale.
  if (!state.activity && !(beginsRow(change) && isOn(event, { ...situation, state }))) return state;
  // A window's last word may come after the session has been resumed in another.
  const isFromOldWindow = situation.window && state.window &&
    situation.window.pid !== state.window.pid;
  if (change.kind === "ended" && isFromOldWindow) return state;
  const before = state.activity ?? blankActivity(change.ts);
  const activity = advance(before, change);
  if (activity === before) return state;
  // A resume may first name a file that is then thrown away, and a subagent may name its own.
  const isOwnFile = event.kind !== "start" && !(event.kind === "signal" && event.dialog?.agent);
  const transcript = (isOwnFile && event.transcript) || state.transcript;
  const transcriptSize = transcript ? tryStat(transcript)?.size ?? null : null;
  const seen = { at: situation.startedAt, transcriptSize };
  const noted = { ...state, activity, seen, transcript, cwd: event.cwd ?? state.cwd };
  // A signal may come from a helper process, which says nothing about the window.
  if (event.kind === "signal") return noted;
  const { profile, attended } = event;
  // The launcher spares a stop the look at its window.
  const window = event.kind === "stop" ? state.window : situation.window;
  const scheduled = event.kind === "stop" ? event.scheduled?.map(schedulePrint) : state.scheduled;
  return { ...noted, profile, scheduled, window, scripted: attended === false };
}
