import { contextOf, type HostEvent, type Verdict } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { hostProcess } from "../shared/hook/host_process.ts";
import { modifiedAt } from "../../base/files.ts";
import { objectOf, objectsOf, textOf } from "../../base/json.ts";
import { lostDirective } from "./history.ts";
import { findWire, MAIN_AGENT, permissionMode, runningSubagents } from "./session.ts";

/**
 * Whether a person is reading. `kimi -p` has no screen and always runs in `auto` mode. On 2.1.0,
 * whose payloads name no agent, a session that it began also has no title. On 2.11.1, no session
 * has a title at its first prompt.
 */
function isAttended({ payload, env }: HookCall, wire: string | null): boolean | null {
  const { session_title: title, agent_id: agent } = payload;
  if (!title && !agent) return false;
  if (hostProcess(env).terminal) return true;
  const mode = permissionMode(wire);
  if (mode !== null) return mode !== "auto";
  if (!title) return false;
  // A transcript that names no mode is in the default mode, which asks before each step.
  return wire !== null && modifiedAt(wire) !== null ? true : null;
}

async function toEvent(call: HookCall): Promise<HostEvent | null> {
  const { payload, env } = call;
  const session = textOf(payload.session_id);
  if (session === null) return null;
  const transcript = findWire(env, session);
  const attended = isAttended(call, transcript);
  const base = baseOf(payload, { host: "kimi", transcript, attended })!;
  const name = payload.hook_event_name;
  const subagent = payload.agent_id === MAIN_AGENT ? null : textOf(payload.agent_id);
  if (name === "Stop") {
    if (subagent) return null;
    const { stopAfterTurn, stopDuringTurn } = await import("./stop.ts");
    if ("response_text" in payload) return await stopAfterTurn(base, payload);
    return await stopDuringTurn(base, call.clock);
  }
  if (name === "UserPromptSubmit") {
    const text = textOf(payload.prompt) ??
      objectsOf(payload.prompt).flatMap((part) => textOf(part.text) ?? []).join("\n");
    const hasDirective = lostDirective(transcript) ? false : undefined;
    return { ...base, kind: "prompt", text, origin: "user", hasDirective };
  }
  if (name !== "PostCompact") {
    // A plan is not among its tool's arguments.
    const { plan } = objectOf(payload.display);
    const input = plan ? { plan } : payload.tool_input;
    const event = signalIn(base, { ...payload, agent_id: subagent, tool_input: input });
    return event?.signal === "error" ? await (await import("./stop.ts")).withCause(event) : event;
  }
  // On 2.11.1 the directive can survive a compaction, so the next prompt checks the transcript.
  // On 2.1.0 this event may be a running subagent's.
  if (payload.agent_id || runningSubagents(transcript).length) return null;
  return { ...base, kind: "signal", signal: "compacted" };
}

function toOutput(verdict: Verdict): object | null {
  if (verdict.ask) {
    return {
      hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: verdict.ask },
    };
  }
  // The screen draws this message as markdown, which hides a link definition. A JSON string is a
  // valid one-line link title, and models read it easily.
  const context = contextOf(verdict);
  const hidden = context && `[//]: # ${JSON.stringify(context)}`;
  const message = [verdict.notice, hidden].filter(Boolean).join("\n\n");
  return message ? { message } : null;
}

/** Kimi Code's adapter. The host discards a start hook's output and prints a prompt hook's. */
export const adapter: Adapter = {
  traits: { directiveAt: "prompt", onResume: "keeps", reminder: false },
  toEvent,
  toOutput,
  repairEvent: async (pending) => await (await import("./stop.ts")).repairEvent(pending),
};
