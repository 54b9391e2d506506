import { dialogContent } from "../../turn/dialog.ts";
import type { HostEvent, SignalEvent } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf, isResumed, payloadStop, toOutput } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { textOf } from "../../base/json.ts";
import { codexDir } from "./folder.ts";
import { isReverted, keepsDirective } from "./history.ts";
import { isAttended, latestTask, proposedPlan, usedToolSinceRepairRequest } from "./rollout.ts";

/** A patch arrives in the field that otherwise holds a command. */
function withPatchAsDiff(signal: SignalEvent): SignalEvent {
  const { content, dialog } = signal;
  if (dialog?.tool !== "apply_patch" || !content) return signal;
  const files = content.detail.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.+)/gm);
  const path = [...files].map(([, file]) => file).join(", ");
  return { ...signal, content: { ...content, format: "diff", path } };
}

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
  if (signal) return withPatchAsDiff(signal);
  if (payload.agent_id) return null;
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
      // The payload's `permission_mode` does not follow Plan mode.
      const isPlanning = task.collaboration_mode_kind === "plan";
      const plan = isPlanning && proposedPlan(transcript);
      return {
        ...stop,
        usedTool: stop.sentBack && usedToolSinceRepairRequest(transcript),
        exemption: isPlanning ? "plan" : null,
        content: plan
          ? dialogContent({ kind: "plan", detail: plan, format: "markdown" })
          : undefined,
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
