// The process of the host's window, which the launcher passes to a hook.

import type { Env } from "../config/paths.ts";
import type { WindowProcess } from "../turn/activity.ts";

/** The window that called this hook, or `null` if the launcher found none. */
export function callingWindow(env: Env): WindowProcess | null {
  const [pid, start, boot, container = ""] = env.get("PLAIN_SPEAK_WINDOW")?.split(" ") ?? [];
  return start && boot ? { pid: Number(pid), start, boot, container } : null;
}
