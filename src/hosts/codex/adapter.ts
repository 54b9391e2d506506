import type { HostEvent } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf, isResumed, payloadStop, toOutput } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { textOf } from "../../base/json.ts";
import { codexDir } from "./folder.ts";
import { isReverted, keepsDirective } from "./history.ts";
import { isAttended, latestTask, usedToolSinceRequest } from "./rollout.ts";

function toEvent({ payload, env }: HookCall): HostEvent | null {
  const transcript = textOf(payload.transcript_path);
  const task = latestTask(transcript);
  const base = baseOf(payload, {
    host: "codex",
    turn: textOf(payload.turn_id),
    attended: isAttended(transcript, task),
    profile: codexDir(env),
  });
  if (!base) return null;
  const signal = signalIn(base, payload);
  if (signal || payload.agent_id) return signal;
  switch (payload.hook_event_name) {
    case "SessionStart": {
      const resumed = isResumed(payload);
      const hasBranched = payload.source === "fork" || (resumed && isReverted(transcript));
      const hasDirective = hasBranched ? keepsDirective(transcript) : undefined;
      return { ...base, kind: "start", resumed, hasDirective };
    }
    case "UserPromptSubmit":
      return { ...base, kind: "prompt", text: textOf(payload.prompt) ?? "", origin: "user" };
    case "Stop": {
      const stop = payloadStop(base, payload);
      return {
        ...stop,
        usedTool: stop.sentBack && usedToolSinceRequest(transcript),
        // The payload's `permission_mode` does not follow Plan mode.
        exemption: task.collaboration_mode_kind === "plan" ? "plan" : null,
      };
    }
    default:
      return null;
  }
}

/** Codex's dialect. */
export const adapter: Adapter = {
  traits: { directiveAt: "start", onResume: "keeps", reminder: true },
  toEvent,
  toOutput,
  monitor: () => import("./monitor.ts"),
};
