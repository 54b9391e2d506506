// Which system this is, and its home folder. Hooks import only this file from `platform/`, so that
// they do not load the rest.

/** The systems that are told apart. Any other Unix is treated as Linux. */
export type Os = "linux" | "darwin" | "windows";

/** Plugins bundle this file, and run inside hosts that have no Deno. */
const DENO_OS: string | undefined = globalThis.Deno?.build.os;

const OS: Os = DENO_OS === "darwin" || DENO_OS === "windows" ? DENO_OS : "linux";

/** The running system, also for a plugin. A plugin can only tell Windows from the others. */
export function osOf(env: Pick<Deno.Env, "get">): Os {
  return !DENO_OS && env.get("SystemRoot") ? "windows" : OS;
}

/** A value for each system, or one for Windows and one for the others. */
type BySystem<T> = Record<Os, T> | { windows: T; other: T };

/** Picks a system's value from a table. `os` defaults to the running system. */
export function forSystem<T>(table: BySystem<T>, os: Os = OS): T {
  return "other" in table ? table[os === "windows" ? os : "other"] : table[os];
}

/**
 * The user's home folder, if a variable names it. On Windows the hosts use `USERPROFILE`, even where
 * Git Bash has set `HOME` to another folder.
 */
export function findHome(env: Pick<Deno.Env, "get">, os: Os = osOf(env)): string | undefined {
  const [home, profile] = [env.get("HOME"), env.get("USERPROFILE")];
  return (os === "windows" ? profile || home : home || profile) || undefined;
}
