import { type Env, homeDir, xdgDir } from "../../config/paths.ts";
import { forSystem, type Os } from "../../platform/os.ts";

/** Hermes's own folder. Each profile has one. */
export function hermesDir(env: Env, os?: Os): string {
  const windows = `${xdgDir(env, "LOCALAPPDATA", "AppData/Local")}/hermes`;
  return env.get("HERMES_HOME") || forSystem({ windows, other: `${homeDir(env)}/.hermes` }, os);
}
