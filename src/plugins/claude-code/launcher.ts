// Runs our launcher, for the rare work that needs the stored sessions and their locks.

import { parseJson } from "../../base/json.ts";
import { dataDir, type Env } from "../../config/paths.ts";
import { launcherCommand } from "../../platform/plugin_commands.ts";
import type { Engine } from "./api.ts";

/** The variables that say where our files are. */
export async function readEnv($: Engine): Promise<Env> {
  const reads = {
    HOME: $.env.get("HOME"),
    USERPROFILE: $.env.get("USERPROFILE"),
    SystemRoot: $.env.get("SystemRoot"),
    XDG_CONFIG_HOME: $.env.get("XDG_CONFIG_HOME"),
    XDG_DATA_HOME: $.env.get("XDG_DATA_HOME"),
    XDG_STATE_HOME: $.env.get("XDG_STATE_HOME"),
    PLAIN_SPEAK_HOME: $.env.get("PLAIN_SPEAK_HOME"),
  };
  const values = await Promise.all(Object.values(reads));
  return new Map(Object.keys(reads).map((name, at) => [name, values[at]]));
}

/** Runs one of the launcher's events for this session, and returns its parsed output. */
export async function runLauncher($: Engine, event: string, payload: object): Promise<unknown> {
  const [env, session, cwd] = await Promise.all([readEnv($), $.session.id(), $.session.root()]);
  const launcher = launcherCommand(env, dataDir(env));
  const { stdout } = await $.process.run([...launcher, "claude-code", event], {
    stdin: JSON.stringify({ session_id: session, cwd, ...payload }),
    // Claude Code sets this only for command hooks.
    env: { CLAUDE_CODE_SESSION_ATTENDED: "1" },
  });
  return parseJson(stdout);
}

/** Sends the turn hook an event that only the module sees. The adapter knows each name. */
export async function reportSignal($: Engine, name: string, fields: object = {}): Promise<void> {
  await runLauncher($, "signal", { hook_event_name: name, ...fields });
}
