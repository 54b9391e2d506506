import type { HostEvent } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf, isResumed, payloadStop, SIGNALS, toOutput } from "../shared/hook/dialect.ts";
import { textOf } from "../../base/json.ts";
import { isReverted, keepsDirective } from "./history.ts";
import { isAttended, latestTask, usedToolSinceRequest } from "./rollout.ts";

function toEvent({ payload }: HookCall): HostEvent | null {
  const transcript = textOf(payload.transcript_path);
  const task = latestTask(transcript);
  const base = baseOf(payload, {
    host: "codex",
    turn: textOf(payload.turn_id),
    attended: isAttended(transcript, task),
  });
  if (!base || payload.agent_id) return null;
  const signal = SIGNALS.get(payload.hook_event_name);
  if (signal) return { ...base, kind: "signal", signal };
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
};
