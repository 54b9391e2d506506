// Puts the program in the user's data folder. Each build gets its own folder, and the launcher is
// replaced last. A hook that runs during an upgrade sees either the old program or the new one.

import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { uninstalledFile } from "../alerts/files.ts";
import { list, lock, readJson, remove, rename, tryStat, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { readUserFile } from "../base/user_file.ts";
import { dataDir, type Env } from "../config/paths.ts";
import { launcherPath } from "../hosts/shared/settings/command.ts";
import { installerFor } from "../platform/install/mod.ts";
import type { Deployed } from "../platform/install/types.ts";
import type { Os } from "../platform/os.ts";
import { stableRuntime } from "./runtime.ts";

/** Fills a folder with the running program: a copy if it is already built, otherwise a new build. */
async function stage(folder: string): Promise<void> {
  if (import.meta.url.endsWith(".ts")) {
    return await (await import("./build.ts")).buildProgram(folder);
  }
  cpSync(fileURLToPath(new URL("..", import.meta.url)), folder, { recursive: true });
}

function contentHash(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()
    .filter((name) => Deno.statSync(join(folder, name)).isFile);
  return fingerprint(files.map((name) => name + Deno.readTextFileSync(join(folder, name))).join());
}

interface Installed {
  version: string;
  /** The program's folder, or `null` if it is unknown. */
  program: string | null;
}

function installedFile(env: Env): string {
  return `${dataDir(env)}/installed.json`;
}

/** The version and build that are installed, if any. */
export function readInstalled(env: Env): Installed | null {
  const launcher = readUserFile(launcherPath({ env }));
  if (launcher === null) return null;
  const recorded = readJson<Installed>(installedFile(env));
  // Release 0.1.0 replaces the launcher without writing installed.json.
  const isCurrent = recorded?.program && launcher.includes(basename(recorded.program));
  return isCurrent ? recorded : { version: "0.1.0", program: null };
}

function writeLauncher(path: string, text: string): void {
  remove(`${path}.tmp`);
  Deno.writeTextFileSync(`${path}.tmp`, text, { mode: 0o755 });
  rename(`${path}.tmp`, path);
}

/** Deletes each item of a folder that none of the launchers names. */
function removeUnused(folder: string, launchers: string): void {
  for (const name of list(folder)) {
    if (launchers.includes(`/${name}'`) || launchers.includes(`\\${name}"`)) continue;
    try {
      remove(`${folder}/${name}`);
    } catch {
      // Windows refuses while something is running from it. The next upgrade tries again.
    }
  }
}

/** Installs or upgrades the program and its launcher. */
export async function deploy(
  env: Env,
  findRuntime: (env: Env, os?: Os) => string,
  os?: Os,
): Promise<Deployed> {
  const installer = installerFor(os);
  const data = dataDir(env);
  const launcher = installer.launcherPath(data);
  installer.checkLauncherPath(launcher);
  using _lock = await lock(`${data}/lock`);
  const staging = `${data}/program/staging`;
  remove(staging);
  Deno.mkdirSync(staging, { recursive: true });
  await stage(staging);
  const hash = contentHash(staging);
  const program = `${data}/program/${hash}`;
  if (tryStat(program) && contentHash(program) !== hash) remove(program);
  if (!tryStat(program)) rename(staging, program);
  const previous = readUserFile(launcher) ?? "";
  const runtime = (installer.runtimeCopy.always ? stableRuntime : findRuntime)(env, os);
  const deployed = { program, runtime };
  const text = installer.launcherText(data, deployed);
  writeLauncher(launcher, text);
  remove(uninstalledFile(data));
  writeJson(installedFile(env), { version: manifest.version, program });
  // The previous build stays, because hooks and pages may be running it.
  for (const folder of ["program", "cache", "runtime"]) {
    removeUnused(`${data}/${folder}`, previous + text);
  }
  return deployed;
}
