// The `plain-speak` command on the user's PATH.

import { tryReadText, tryStat } from "../base/files.ts";
import { RUN_FLAGS } from "../base/run_flags.ts";
import { writeUserFile } from "../base/user_file.ts";
import { type Env, homeDir } from "../config/paths.ts";
import { installerFor } from "../platform/install/mod.ts";
import type { Deployed } from "../platform/install/types.ts";
import type { Os } from "../platform/os.ts";
import { findOnPath } from "./detect.ts";
import { DENO_VARIABLES } from "./entry_points.ts";

/** Where we put the command. */
export function commandPath(env: Env, os?: Os): string {
  return `${homeDir(env)}/.local/bin/${installerFor(os).command.name}`;
}

/** Whether the command exists and is the one that we wrote. */
export function hasOurCommand(env: Env, os?: Os): boolean {
  return tryReadText(commandPath(env, os))?.startsWith(installerFor(os).command.header) ?? false;
}

/** Writes the command, unless a package manager provides it. Ours would hide that one's upgrades. */
export function writeCommand(env: Env, deployed: Deployed, os?: Os): void {
  const path = commandPath(env, os);
  const isProvided = tryStat(path) !== null ||
    findOnPath(env, "plain-speak").some((found) => !/[\\/]node_modules[\\/]/.test(found));
  if (isProvided && !hasOurCommand(env, os)) return;
  // With --no-lazy, Deno caches every function compiled, which makes `show` a fifth quicker.
  const flags = `${RUN_FLAGS} --v8-flags=--no-lazy -A`;
  const script = { ...deployed, path, flags, variables: DENO_VARIABLES };
  writeUserFile(path, installerFor(os).commandText(script), 0o755);
}
