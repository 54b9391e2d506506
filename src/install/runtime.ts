import { dirname } from "node:path";
import { dataDir, type Env } from "../config/paths.ts";
import { modifiedAt, unlessMissing } from "../base/files.ts";
import { findOnPath } from "./detect.ts";

/** Folders that are emptied, or replaced by a sibling, when a tool tidies up or upgrades. */
const PASSING =
  /[\\/](_npx|node_modules|\.cache|Caches|fnm_multishells|deno-task[^\\/]*|v?\d+\.\d+\.\d+[^\\/]*)[\\/]/;

function copyRuntime(copy: string): string {
  Deno.mkdirSync(dirname(copy), { recursive: true });
  // Renamed into place, since hooks may be running the old copy at this moment.
  Deno.copyFileSync(Deno.realPathSync(Deno.execPath()), `${copy}.${Deno.pid}`);
  Deno.renameSync(`${copy}.${Deno.pid}`, copy);
  return copy;
}

/**
 * Our copy of Deno on Windows, where the launcher can name only what is in its own folder. Each
 * version has its own name, since a program that is running cannot be replaced there.
 */
export function windowsRuntime(env: Env): string {
  const copy = `${dataDir(env)}/runtime/deno-${Deno.version.deno}.exe`;
  return modifiedAt(copy) === null ? copyRuntime(copy) : copy;
}

/**
 * A lasting path to the running Deno: its place on `PATH`, which an upgrade points at the new
 * one, or else a copy of our own.
 */
export function lastingRuntime(env: Env): string {
  const running = Deno.realPathSync(Deno.execPath());
  const link = findOnPath(env, "deno").find((path) =>
    !PASSING.test(path) && Deno.realPathSync(path) === running
  );
  if (link) return link;
  const copy = `${dataDir(env)}/runtime/deno`;
  return unlessMissing(() => Deno.realPathSync(copy), null) === running ? copy : copyRuntime(copy);
}
