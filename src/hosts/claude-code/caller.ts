import type { HostId } from "../../transcript/model.ts";
import type { HookCall } from "../adapter.ts";
import { type Payload, textOf } from "../../base/json.ts";

/** Codex sets no variable of its own, but its transcript is a rollout, or else is `null`. */
function isCodex({ transcript_path: path, model }: Payload): boolean {
  if (path === null) return typeof model === "string";
  return /[\\/]rollout-[^\\/]+$/.test(textOf(path) ?? "");
}

/**
 * The host that is really calling an entry, or `null` to do nothing. Several hosts also run
 * Claude Code's entries, each with a payload of its own. A variable alone proves nothing: a real
 * Claude Code inherits those of the host that it was started from.
 */
export function callerOf(registered: HostId, { payload, env }: HookCall): HostId | null {
  if (registered !== "claude-code") return registered;
  if ("cursor_version" in payload) return null;
  if (isCodex(payload)) return "codex";
  // Claude Code sends no timestamp. Qwen Code and Copilot CLI do, and only Qwen Code adds a
  // permission mode.
  if ("timestamp" in payload) {
    if (env.get("QWEN_PROJECT_DIR") && "permission_mode" in payload) return "qwen";
    if (env.get("COPILOT_CLI")) return "copilot";
  }
  if (env.get("DEVIN_PROJECT_DIR") && !payload.transcript_path) return "devin";
  return registered;
}
