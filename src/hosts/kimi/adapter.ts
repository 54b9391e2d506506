import { contextOf, type HostEvent, type Verdict } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { hostProcess } from "../shared/hook/host_process.ts";
import { objectsOf, textOf } from "../../base/json.ts";
import { lostDirective } from "./history.ts";
import { findWire, permissionMode, runningSubagents } from "./session.ts";

/** A session that `-p` began has no title. One that it resumes is in `auto`, with no screen. */
function isAttended({ payload, env }: HookCall, wire: string | null): boolean | null {
  if (!payload.session_title) return false;
  if (hostProcess(env).terminal) return true;
  const mode = permissionMode(wire);
  return mode === null ? null : mode !== "auto";
}

async function toEvent(call: HookCall): Promise<HostEvent | null> {
  const { payload, env } = call;
  const session = textOf(payload.session_id);
  if (session === null) return null;
  const transcript = findWire(env, session);
  const attended = isAttended(call, transcript);
  const base = baseOf(payload, { host: "kimi", transcript, attended })!;
  const name = payload.hook_event_name;
  if (name === "Stop") return await (await import("./stop.ts")).stopOf(base);
  if (name === "UserPromptSubmit") {
    const text = textOf(payload.prompt) ??
      objectsOf(payload.prompt).flatMap((part) => textOf(part.text) ?? []).join("\n");
    const hasDirective = lostDirective(transcript) ? false : undefined;
    return { ...base, kind: "prompt", text, origin: "user", hasDirective };
  }
  if (name !== "PostCompact") return signalIn(base, payload);
  return runningSubagents(transcript).length
    ? null
    : { ...base, kind: "signal", signal: "compacted" };
}

function toOutput(verdict: Verdict): object | null {
  if (verdict.ask) {
    return {
      hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: verdict.ask },
    };
  }
  // The screen draws this as markdown, where a link definition is hidden. A JSON string is a valid
  // title for one, on one line, and models read it with ease.
  const context = contextOf(verdict);
  const hidden = context && `[//]: # ${JSON.stringify(context)}`;
  const message = [verdict.notice, hidden].filter(Boolean).join("\n\n");
  return message ? { message } : null;
}

/** Kimi Code's dialect. It discards a start's output, and prints a prompt's. */
export const adapter: Adapter = {
  traits: { directiveAt: "prompt", onResume: "keeps", reminder: false },
  toEvent,
  toOutput,
  repairEvent: async (pending) => await (await import("./stop.ts")).repairEvent(pending),
};
