// Every payload of Cursor's carries the user's email address, which is never read.

import { tryStat } from "../../base/files.ts";
import { textOf } from "../../base/json.ts";
import { contextOf, type EventBase, type HostEvent, type Verdict } from "../../turn/event.ts";
import type { Adapter, HookCall, TurnNotes } from "../adapter.ts";
import { baseOf } from "../shared/hook/dialect.ts";
import { hostProcess } from "../shared/hook/host_process.ts";
import type { TurnNote } from "./stop.ts";

/** Print mode fires only the start event, so any other event means that a person is reading. */
function isAttended({ payload, env }: HookCall): boolean | null {
  if (hostProcess(env).args.some((arg) => arg === "-p" || arg === "--print")) return false;
  return payload.hook_event_name === "sessionStart" || payload.is_background_agent ? null : true;
}

function cursorBase(call: HookCall): EventBase | null {
  const { payload, env } = call;
  const roots = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  // Turns are counted, since a follow-up gets a generation id of its own.
  return baseOf(payload, {
    host: "cursor",
    session: textOf(payload.conversation_id) ?? undefined,
    // On Windows a root is written like `/c:/Users`.
    cwd: textOf(roots[0])?.replace(/^\/(?=[a-z]:)/i, "") ?? textOf(env.get("CURSOR_PROJECT_DIR")),
    attended: isAttended(call),
  });
}

async function toEvent(call: HookCall, notes: TurnNotes): Promise<HostEvent | null> {
  const base = cursorBase(call);
  const { payload } = call;
  if (!base) return null;
  switch (payload.hook_event_name) {
    case "sessionStart":
      // Cursor does not wait for this hook, so a quick first prompt may already have added the
      // directive. Prompt context is undocumented there, so a second copy is the safer choice.
      return { ...base, kind: "start", resumed: false };
    case "beforeSubmitPrompt":
      await notes.swap<TurnNote>(base, () => ({ size: tryStat(base.transcript ?? "")?.size ?? 0 }));
      return { ...base, kind: "prompt", text: textOf(payload.prompt) ?? "", origin: "user" };
    case "afterAgentResponse":
      return await (await import("./stop.ts")).onResponse(base, payload, notes);
    case "stop":
      if (payload.status === "aborted" || payload.status === "error") {
        notes.drop(base);
        const signal = payload.status === "error" ? "error" : "interrupted";
        return { ...base, kind: "signal", signal };
      }
      return await (await import("./stop.ts")).onStop(base, call, notes);
    case "preCompact":
      return { ...base, kind: "signal", signal: "compacted" };
    default:
      return null;
  }
}

function toOutput(verdict: Verdict, { kind }: HostEvent): object | null {
  if (verdict.ask) return { followup_message: verdict.ask };
  const context = contextOf(verdict);
  if (!context) return null;
  return { ...kind === "prompt" && { continue: true }, additional_context: context };
}

export const adapter: Adapter = {
  traits: {
    directiveAt: "start",
    onResume: "keeps",
    reminder: true,
    startSurvivesCompaction: true,
  },
  toEvent,
  toOutput,
};
