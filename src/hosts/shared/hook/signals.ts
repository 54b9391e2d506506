// Hook events that need no output, under Claude Code's names. Several other hosts use them too.

import { fingerprint } from "../../../base/fingerprint.ts";
import { type Payload, textOf } from "../../../base/json.ts";
import type { HostError } from "../../../transcript/model.ts";
import type { EventBase, SignalEvent } from "../../../turn/event.ts";
import { causeOf } from "../errors.ts";
import { toolDetail } from "../transcript/fields.ts";
import { contentOfCall, dialogKindOf } from "./dialog_content.ts";

const SIGNALS: ReadonlyMap<unknown, SignalEvent["signal"]> = new Map([
  ["StopFailure", "error"],
  ["Interrupt", "interrupted"],
  ["SessionEnd", "ended"],
  ["PermissionRequest", "permission"],
  ["PermissionResult", "released"],
  ["PostToolUse", "released"],
  ["PostToolUseFailure", "released"],
]);

/** Which call a payload is about. Not every payload has an id, so the input identifies it too. */
function callIn(payload: Payload): NonNullable<SignalEvent["dialog"]> {
  const { tool_name: name, tool_input: input, tool_use_id: useId, tool_call_id: callId } = payload;
  const tool = textOf(name);
  if (!tool) return {};
  const named = { tool, hostId: textOf(useId ?? callId) ?? undefined };
  // The user's answer becomes part of the input of a question or a plan.
  if (dialogKindOf(tool) !== "permission") return { ...named, call: tool };
  return input ? { ...named, call: fingerprint(toolDetail(input)) } : named;
}

function errorIn(payload: Payload): HostError {
  const { last_assistant_message: shown, error_details: details, error_message: message } = payload;
  return {
    message: textOf(shown) ?? textOf(details) ?? textOf(message) ?? "",
    cause: causeOf(payload.error, payload.error_type),
  };
}

/** The signal that a payload gives, if it gives one. */
export function signalIn(base: EventBase, payload: Payload): SignalEvent | null {
  const signal = SIGNALS.get(payload.hook_event_name);
  if (!signal) return null;
  const agent = textOf(payload.agent_id);
  const event = { ...base, kind: "signal", signal } as const;
  if (signal !== "permission" && signal !== "released") {
    // When a subagent ends, its dialogs close but the session continues.
    if (agent) return { ...event, signal: "released", dialog: { agent } };
    return signal === "error" ? { ...event, error: errorIn(payload) } : event;
  }
  const dialog = { agent, ...callIn(payload) };
  if (signal === "released" || !dialog.tool) return { ...event, dialog };
  const content = contentOfCall(dialog.tool, payload.tool_input);
  return { ...event, signal: dialogKindOf(dialog.tool), dialog, content };
}
