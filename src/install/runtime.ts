// Chooses the Deno that the installed program runs on.

import { dirname } from "node:path";
import { realPath, rename, tryStat } from "../base/files.ts";
import { dataDir, type Env } from "../config/paths.ts";
import { installerFor } from "../platform/install/mod.ts";
import type { Os } from "../platform/os.ts";
import { findOnPath } from "./detect.ts";

/** Folders that a tool empties or renames when it cleans up or upgrades. */
const TEMPORARY_FOLDER =
  /[\\/](_npx|node_modules|\.cache|Caches|fnm_multishells|deno-task[^\\/]*|v?\d+\.\d+\.\d+[^\\/]*)[\\/]/;

/**
 * A stable path to the running Deno. That is its place on `PATH`, which survives an upgrade of Deno,
 * or else a copy in our data folder.
 */
export function stableRuntime(env: Env, os?: Os): string {
  const { name, always } = installerFor(os).runtimeCopy;
  const running = Deno.realPathSync(Deno.execPath());
  const onPath = findOnPath(env, "deno")
    .find((path) => !TEMPORARY_FOLDER.test(path) && realPath(path) === running);
  if (onPath && !always) return onPath;
  const copy = `${dataDir(env)}/runtime/${name}`;
  // A copy that is always made has the version in its name, so an existing one is up to date.
  if (always ? tryStat(copy) : realPath(copy) === running) return copy;
  Deno.mkdirSync(dirname(copy), { recursive: true });
  // Hooks may be running the old copy, so the new one is renamed into place.
  Deno.copyFileSync(running, `${copy}.${Deno.pid}`);
  rename(`${copy}.${Deno.pid}`, copy);
  return copy;
}
