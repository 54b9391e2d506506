import { type Env, homeDir, xdgDir } from "../../config/paths.ts";

/** Hermes's own folder. Each profile has one. */
export function hermesDir(env: Env, platform: string = Deno.build.os): string {
  const own = env.get("HERMES_HOME");
  if (own) return own;
  return platform === "windows"
    ? `${xdgDir(env, "LOCALAPPDATA", "AppData/Local")}/hermes`
    : `${homeDir(env)}/.hermes`;
}
