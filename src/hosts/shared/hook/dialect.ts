// Claude Code's format for hook payloads and output. Several other hosts use it too.

import {
  contextOf,
  type EventBase,
  type HostEvent,
  type StopEvent,
  type Verdict,
} from "../../../turn/event.ts";
import { objectsOf, type Payload, textOf } from "../../../base/json.ts";

/** The fields that every event has, overridden by `own`. `null` if no session is named. */
export function baseOf(
  payload: Payload,
  own: Pick<EventBase, "host" | "attended"> & Partial<EventBase>,
): EventBase | null {
  const session = own.session ?? textOf(payload.session_id);
  return session === null ? null : {
    cwd: textOf(payload.cwd),
    transcript: textOf(payload.transcript_path),
    turn: null,
    model: textOf(payload.model),
    ...own,
    session,
  };
}

/** Whether a start event continues an earlier conversation. */
export function isResumed({ source }: Payload): boolean {
  return source === "resume" || source === "fork";
}

/** The ids of the background work that a stop says is still running. */
function runningTasks(payload: Payload): string[] {
  return objectsOf(payload.background_tasks)
    .filter(({ status = "running" }) => status === "running" || status === "pending")
    .map(({ id }) => String(id));
}

function expectedAfter(payload: Payload): StopEvent["expects"] {
  if (!Array.isArray(payload.background_tasks)) return undefined;
  const wakeUps = objectsOf(payload.session_crons ?? payload.crons);
  return runningTasks(payload).length || wakeUps.length ? "work" : "nothing";
}

/** A stop event from its payload alone. An adapter may add facts from the transcript. */
export function payloadStop(base: EventBase, payload: Payload): StopEvent {
  return {
    ...base,
    kind: "stop",
    reply: textOf(payload.last_assistant_message),
    messageId: null,
    sentBack: payload.stop_hook_active === true,
    usedTool: false,
    exemption: null,
    backgroundTasks: runningTasks(payload),
    expects: expectedAfter(payload),
  };
}

/** Converts a verdict to hook output. Codex discards the whole output if one key is unknown. */
export function toOutput(
  verdict: Verdict,
  { kind }: HostEvent,
  promptEvent = "UserPromptSubmit",
): object | null {
  if (verdict.ask) return { decision: "block", reason: verdict.ask };
  const additionalContext = contextOf(verdict);
  const hookEventName = kind === "start" ? "SessionStart" : promptEvent;
  const output = {
    ...verdict.notice && { systemMessage: verdict.notice },
    ...additionalContext && { hookSpecificOutput: { hookEventName, additionalContext } },
  };
  return Object.keys(output).length ? output : null;
}
