// Copilot CLI has two payload formats: its own, in camelCase with no event name, and Claude Code's
// when it runs that host's hooks. Both must give the same event, so that duplicates are recognised.

import type { Env } from "../../config/paths.ts";
import {
  contextOf,
  type EventBase,
  type HostEvent,
  type SignalEvent,
  type StopEvent,
  type Verdict,
} from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf } from "../shared/hook/dialect.ts";
import { hasReader, hostProcess } from "../shared/hook/host_process.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { toolDetail } from "../shared/transcript/fields.ts";
import { isOlder } from "../../base/version.ts";
import { extensionSignal } from "./extension_events.ts";
import { copilotDir } from "./folder.ts";
import { lostDirective, wasCutOff } from "./history.ts";

const SIGNALS = new Map<unknown, SignalEvent["signal"]>([
  ["compact", "compacted"],
  ["end", "ended"],
  ["release", "released"],
  ["SessionEnd", "ended"],
  ["permission_prompt", "permission"],
  ["elicitation_dialog", "question"],
]);

function isAttended(env: Env): boolean | null {
  const host = hostProcess(env);
  // Only the screen sets this variable, but a script that the agent starts inherits it.
  return hasReader(host, "copilot") ??
    (env.get("COPILOT_LOADER_PID") && host.terminal !== false || null);
}

/** Older versions ignore a prompt hook's context, so only a start hook can add the directive. */
function dropsPromptContext(env: Env): boolean {
  const version = env.get("COPILOT_CLI_BINARY_VERSION");
  return version !== undefined && isOlder(version, "1.0.65");
}

function signalOf({ event, payload }: HookCall): SignalEvent["signal"] | undefined {
  if (payload.errorContext === "model_call") return "error";
  // `permissionRequest` is not used, because it also fires for steps that need no approval.
  return SIGNALS.get(event) ?? SIGNALS.get(payload.notification_type ?? payload.hook_event_name);
}

async function stopOf(base: EventBase, { payload, clock }: HookCall): Promise<StopEvent> {
  const { awaitTurn, isFinished, stopAt, wasSentBack } = await import(
    "../shared/hook/transcript_stop.ts"
  );
  const sentBack = payload.stop_hook_active === true;
  const turn = await awaitTurn(
    base,
    (turn) => isFinished(turn) && !turn.closed && (!sentBack || wasSentBack(turn)),
    { clock },
  );
  const stop = stopAt(base, turn, sentBack);
  return wasCutOff(base.transcript) ? { ...stop, exemption: "token-limit" } : stop;
}

/** Adds which dialog a signal is about. An error's message and code come later, in the event log. */
async function signalEvent(event: SignalEvent, payload: Payload): Promise<SignalEvent> {
  if (event.signal === "permission") {
    const { permissionOf } = await import("./dialogs.ts");
    return { ...event, ...await permissionOf(event.transcript, payload) };
  }
  const input = payload.toolArgs ?? payload.tool_input;
  if (event.signal !== "released" || !input) return event;
  return { ...event, dialog: { call: fingerprint(toolDetail(input)) } };
}

function toEvent(call: HookCall): HostEvent | null | Promise<HostEvent> {
  const { payload, env } = call;
  const session = textOf(payload.sessionId) ?? textOf(payload.session_id);
  if (session === null || payload.agentId || payload.agent_id) return null;
  const base = baseOf(payload, {
    host: "copilot",
    session,
    transcript: textOf(payload.transcriptPath) ?? textOf(payload.transcript_path) ??
      `${copilotDir(env)}/session-state/${session}/events.jsonl`,
    attended: isAttended(env),
  })!;
  switch (call.event) {
    case "start":
      // The first prompt hook races this one and may already have added the directive. Treating the
      // start as a resume keeps that fact. A new context always has a new session id.
      return {
        ...base,
        kind: "start",
        resumed: true,
        ...dropsPromptContext(env) && { hasDirective: false },
      };
    case "prompt":
      return {
        ...base,
        kind: "prompt",
        text: textOf(payload.prompt) ?? "",
        origin: "user",
        hasDirective: lostDirective(base.transcript) ? false : undefined,
      };
    case "stop":
      return stopOf(base, call);
  }
  if (payload.extensionEvent) return extensionSignal(base, objectOf(payload.extensionEvent));
  const signal = signalOf(call);
  return signal ? signalEvent({ ...base, kind: "signal", signal }, payload) : null;
}

function toOutput(verdict: Verdict): object | null {
  if (verdict.ask) return { decision: "block", reason: verdict.ask };
  const additionalContext = contextOf(verdict);
  const result = additionalContext ? { additionalContext } : null;
  // A notice is a line of its own, before the result.
  return verdict.notice
    ? [{ type: "progress", message: verdict.notice }, result ?? []].flat()
    : result;
}

export const adapter: Adapter = {
  traits: { directiveAt: "start", onResume: "drops-start", reminder: true, startsWithPrompt: true },
  toEvent,
  toOutput,
};
