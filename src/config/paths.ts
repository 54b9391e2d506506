// Paths are joined by hand here: importing node:path would add half again to a hook's run time.

import { findHome } from "../platform/os.ts";

/** Reads one environment variable. `Deno.env` is one; tests pass their own. */
export interface Env {
  get(name: string): string | undefined;
}

/** The name of a project's settings file. */
export const PROJECT_FILE = ".plain-speak.json";

/** Where a project file could be for a folder: in it and each one above, outermost first. */
export function projectFilePaths(folder: string): string[] {
  const path = `${folder.replace(/[\\/]+$/, "")}/`;
  return Array.from(
    path.matchAll(/[\\/]/g),
    ({ index }) => `${path.slice(0, index)}/${PROJECT_FILE}`,
  );
}

/** The user's home folder. */
export function homeDir(env: Env): string {
  const home = findHome(env);
  if (!home) throw new Error("Cannot find your home folder: set HOME");
  return home;
}

/** An XDG base folder. As that standard asks, a relative value is ignored. */
export function xdgDir(env: Env, variable: string, fallback: string): string {
  const value = env.get(variable) ?? "";
  return /^([A-Za-z]:)?[\\/]/.test(value) ? value : `${homeDir(env)}/${fallback}`;
}

/** The user's settings file. */
export function userSettingsFile(env: Env): string {
  return `${xdgDir(env, "XDG_CONFIG_HOME", ".config")}/plain-speak/config.json`;
}

/** Where the records are kept. */
export function stateDir(env: Env): string {
  return env.get("PLAIN_SPEAK_HOME")?.replace(/^~(?=\/)/, () => homeDir(env)) ||
    `${xdgDir(env, "XDG_STATE_HOME", ".local/state")}/plain-speak`;
}

/** Where the program is installed. */
export function dataDir(env: Env): string {
  return `${xdgDir(env, "XDG_DATA_HOME", ".local/share")}/plain-speak`;
}
