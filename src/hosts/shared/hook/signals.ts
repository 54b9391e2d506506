// The events that need no answer, by the names that Claude Code began and others follow.

import { fingerprint } from "../../../base/fingerprint.ts";
import { type Payload, textOf } from "../../../base/json.ts";
import type { EventBase, SignalEvent } from "../../../turn/event.ts";
import { toolDetail } from "../transcript/fields.ts";

const SIGNALS: ReadonlyMap<unknown, SignalEvent["signal"]> = new Map([
  ["StopFailure", "error"],
  ["Interrupt", "interrupted"],
  ["SessionEnd", "ended"],
  ["PermissionRequest", "permission"],
  ["PermissionResult", "released"],
  ["PostToolUse", "released"],
  ["PostToolUseFailure", "released"],
]);

const QUESTION_TOOL = /^ask_?user_?question$/i;
const PLAN_TOOL = /^exit_?plan_?mode$/i;

/** Which call a payload is about. A dialog's payload has no id, so the input stands for one. */
function callIn({ tool_name: name, tool_input: input }: Payload): { tool?: string; call?: string } {
  const tool = textOf(name);
  if (!tool) return {};
  // The user's answer becomes part of these tools' input.
  if (QUESTION_TOOL.test(tool) || PLAN_TOOL.test(tool)) return { tool, call: tool };
  return input ? { tool, call: fingerprint(toolDetail(input)) } : { tool };
}

/** The signal that a payload gives, if it gives one. */
export function signalIn(base: EventBase, payload: Payload): SignalEvent | null {
  const signal = SIGNALS.get(payload.hook_event_name);
  if (!signal) return null;
  const agent = textOf(payload.agent_id);
  const event = { ...base, kind: "signal", signal } as const;
  if (signal !== "permission" && signal !== "released") {
    // A subagent's end is not the session's, but its dialogs go with it.
    return agent ? { ...event, signal: "released", dialog: { agent } } : event;
  }
  const dialog = { agent, ...callIn(payload) };
  const isQuestion = signal === "permission" && QUESTION_TOOL.test(dialog.tool ?? "");
  return { ...event, signal: isQuestion ? "question" : signal, dialog };
}
