// Devin CLI also runs Claude Code's hooks, so events are identified by the name in the payload.

import type { Env } from "../../config/paths.ts";
import type { HostEvent } from "../../turn/event.ts";
import type { Adapter, HookCall, TurnNotes } from "../adapter.ts";
import { baseOf, isResumed, payloadStop, toOutput } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { hostProcess } from "../shared/hook/host_process.ts";
import { textOf } from "../../base/json.ts";
import { afterCall, parentStop, SUBAGENT_TOOLS, type Subagents } from "./subagents.ts";

function isAttended(env: Env): boolean | null {
  const { args, terminal } = hostProcess(env);
  const end = args.indexOf("--");
  const options = end < 0 ? args : args.slice(0, end);
  if (options.some((arg) => /^(-p|--print)(=|$)/.test(arg))) return false;
  // The launcher skips the `devin acp` child of Devin's own screen, so this one is an editor's.
  return options.includes("acp") || terminal;
}

async function toEvent({ payload, env }: HookCall, notes: TurnNotes): Promise<HostEvent | null> {
  // Turns are counted, because `prompt_id` is not documented to stay the same through a repair.
  const base = baseOf(payload, {
    host: "devin",
    cwd: textOf(env.get("DEVIN_PROJECT_DIR")),
    attended: isAttended(env),
  });
  if (!base || payload.agent_id) return null;
  const name = payload.hook_event_name;
  const isCall = name === "PreToolUse" || name === "PostToolUse";
  if (isCall && SUBAGENT_TOOLS.some((tool) => tool === payload.tool_name)) {
    await notes.swap<Subagents>(base, (known) => afterCall(known, payload));
    return null;
  }
  if (name === "PostCompaction") return { ...base, kind: "signal", signal: "compacted" };
  const signal = signalIn(base, payload);
  if (signal) return signal;
  switch (name) {
    case "SessionStart":
      return { ...base, kind: "start", resumed: isResumed(payload) };
    case "UserPromptSubmit":
      notes.drop(base);
      return { ...base, kind: "prompt", text: textOf(payload.prompt) ?? "", origin: "user" };
    case "Stop":
      return parentStop(payloadStop(base, payload), notes.read<Subagents>(base));
    default:
      return null;
  }
}

export const adapter: Adapter = {
  traits: { directiveAt: "start", onResume: "keeps", reminder: true },
  toEvent,
  toOutput,
};
