// Which system this is, and its home folder. Hooks import only this file from `platform/`, so that
// they do not load the rest.

/** The systems that are told apart. Any other Unix is treated as Linux. */
export type Os = "linux" | "darwin" | "windows";

const OS: Os = Deno.build.os === "darwin" || Deno.build.os === "windows" ? Deno.build.os : "linux";

/** Picks a system's value from a table. `os` defaults to the running system. */
export function forSystem<T>(table: Record<Os, T>, os: Os = OS): T {
  return table[os];
}

/**
 * The user's home folder, if a variable names it. On Windows the hosts use `USERPROFILE`, even where
 * Git Bash has set `HOME` to another folder.
 */
export function findHome(env: Pick<Deno.Env, "get">, os: Os = OS): string | undefined {
  const [home, profile] = [env.get("HOME"), env.get("USERPROFILE")];
  return (os === "windows" ? profile || home : home || profile) || undefined;
}
