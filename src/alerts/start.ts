// The little that a hook does for the alerts: it says whether their process should be started.

import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { readJson } from "../base/files.ts";
import { sessionFile } from "../store/layout.ts";
import type { HostEvent } from "../turn/event.ts";
import { isDemoSession } from "../turn/records.ts";
import type { SessionState } from "../turn/state.ts";
import { isAlerting } from "./files.ts";
import { findDesktop } from "./find_desktop.ts";

/** Whether the process is not running, and would have a session to watch and a way to alert. */
export async function shouldStartAlerts(
  event: HostEvent,
  { root, env }: { root: string; env: Env },
): Promise<boolean> {
  const state = readJson<SessionState>(sessionFile(root, event));
  const isWatched = state?.activity && !state.activity.ended && !state.scripted;
  if (!isWatched || isDemoSession(event.session)) return false;
  // Even a process that runs already may not know of this desktop.
  const desktop = findDesktop(root, env);
  if (!desktop && !(await loadSettings(env, null)).settings.alerts.ntfy) return false;
  if (isAlerting(root)) return false;
  const { settings: { alerts, enabled }, broken } = await loadSettings(env, event.cwd);
  const isOn = !broken && (state.switched ? state.switched === "on" : enabled);
  return isOn && Boolean(alerts.ntfy || (alerts.desktop && desktop));
}
