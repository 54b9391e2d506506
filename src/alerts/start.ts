// A hook's part in the alerts: it records the desktop that it can see, and decides whether the
// background process should be started.

import { readJson, writeJson } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { type Desktop, desktopIn, isDesktopGone } from "../platform/desktop.ts";
import { sessionFile } from "../store/layout.ts";
import type { HostEvent } from "../turn/event.ts";
import { isDemoSession } from "../turn/records.ts";
import type { SessionState } from "../turn/state.ts";
import { alertsFile, isAlerting } from "./files.ts";

/** The desktop that was recorded last, unless it is gone. */
export function recordedDesktop(root: string): Desktop | null {
  const desktop = readJson<Desktop>(alertsFile(root, "desktop"));
  return desktop?.variables && !isDesktopGone(desktop) ? desktop : null;
}

/**
 * Returns this environment's desktop and records it, or else returns the recorded one. The
 * background process serves every session, and the hook that started it may have had no desktop.
 */
export function findDesktop(root: string, env: Env): Desktop | null {
  const recorded = recordedDesktop(root);
  // A login over SSH has fewer of the desktop's variables than a local one.
  if (recorded && env.get("SSH_CONNECTION")) return recorded;
  const desktop = desktopIn(env);
  if (!desktop || isDesktopGone(desktop)) return recorded;
  const isNew = JSON.stringify(desktop.variables) !== JSON.stringify(recorded?.variables);
  if (isNew) writeJson(alertsFile(root, "desktop"), desktop);
  return desktop;
}

/** Whether the alerts process is needed and is not running yet. */
export async function shouldStartAlerts(
  event: HostEvent,
  { root, env }: { root: string; env: Env },
): Promise<boolean> {
  const state = readJson<SessionState>(sessionFile(root, event));
  const isWatched = state?.activity && !state.activity.ended && !state.scripted;
  if (!isWatched || isDemoSession(event.session)) return false;
  // This comes first because a process that is already running may not know this desktop.
  const desktop = findDesktop(root, env);
  if (!desktop && !(await loadSettings(env, null)).settings.alerts.ntfy) return false;
  if (isAlerting(root)) return false;
  const { settings: { alerts, enabled }, broken } = await loadSettings(env, event.cwd);
  const isOn = !broken && (state.switched ? state.switched === "on" : enabled);
  return isOn && Boolean(alerts.ntfy || (alerts.desktop && desktop));
}
