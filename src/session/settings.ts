import { readJson } from "../base/files.ts";
import { type Env, PROJECT_FILE, projectFilePaths, stateDir } from "../config/paths.ts";
import { type SettingChange, writeSetting } from "../config/write.ts";
import { sessionFiles } from "../store/layout.ts";
import { changeState } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";

/** The state of every session that a hook has seen. */
export function sessionStates(env: Env): SessionState[] {
  return sessionFiles(stateDir(env)).flatMap((path) => readJson<SessionState>(path) ?? []);
}

/** Clears each session's own "on" switch, which would otherwise override the master switch. */
async function clearOverrides(env: Env, project: string | undefined): Promise<void> {
  for (const known of sessionStates(env)) {
    const isAffected = !project ||
      projectFilePaths(known.cwd ?? "").includes(`${project}/${PROJECT_FILE}`);
    if (known.switched !== "on" || !isAffected) continue;
    await changeState(stateDir(env), known, { switched: null });
  }
}

/** Changes a setting, including for running sessions. Returns the path of the settings file. */
export async function changeSetting(env: Env, change: SettingChange): Promise<string> {
  const file = await writeSetting(env, change);
  if (change.key === "enabled" && change.value === false) await clearOverrides(env, change.project);
  return file;
}
