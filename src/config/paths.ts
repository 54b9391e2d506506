// Paths are joined by hand here: importing node:path would make every hook much slower.

import { findHome } from "../platform/os.ts";

/** Reads one environment variable. Tests pass their own in place of `Deno.env`. */
export interface Env {
  get(name: string): string | undefined;
}

/** The name of a project's settings file. */
export const PROJECT_FILE = ".plain-speak.json";

/** The possible project files in a folder and each of its parents, outermost first. */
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

/** An XDG base folder. As the standard requires, a relative value is ignored. */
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
