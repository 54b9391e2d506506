// Puts the program in the user's data folder. Each build gets a folder of its own and the launcher
// is swapped last, so a hook that runs during an upgrade sees the old program or the new, whole.

import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { uninstalledFile } from "../alerts/files.ts";
import { dataDir, type Env } from "../config/paths.ts";
import { isWindows, launcherPath, shellQuote } from "../hosts/shared/settings/command.ts";
import type { Machine } from "../hosts/registration.ts";
import { checkBatchPath } from "../hosts/shared/settings/windows_command.ts";
import { list, lock, modifiedAt, readJson, remove, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { windowsRuntime } from "./runtime.ts";
import { readUserFile } from "../base/user_file.ts";

/** Fills a folder with the running program: a copy if it is a built one, else a new build. */
async function stage(folder: string): Promise<void> {
  if (import.meta.url.endsWith(".ts")) {
    return await (await import("./build.ts")).buildProgram(folder);
  }
  cpSync(fileURLToPath(new URL("..", import.meta.url)), folder, { recursive: true });
}

function contentName(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()
    .filter((name) => Deno.statSync(join(folder, name)).isFile);
  return fingerprint(files.map((name) => name + Deno.readTextFileSync(join(folder, name))).join());
}

/** Where the program and the Deno that runs it ended up. */
export interface Deployed {
  program: string;
  runtime: string;
}

/** What is installed. */
interface Installed {
  version: string;
  /** The program's folder, if that is known. */
  program: string | null;
}

function installedFile(env: Env): string {
  return `${dataDir(env)}/installed.json`;
}

/** What is installed now, if anything. */
export function readInstalled(env: Env): Installed | null {
  const launcher = readUserFile(launcherPath({ env }));
  if (launcher === null) return null;
  const noted = readJson<Installed>(installedFile(env));
  // Only the first release swaps the launcher and leaves no note.
  const isCurrent = noted?.program && launcher.includes(basename(noted.program));
  return isCurrent ? noted : { version: "0.1.0", program: null };
}

function launcherText(machine: Machine, { program, runtime }: Deployed): string {
  const values: Record<string, string> = {
    DATA: dataDir(machine.env),
    PROGRAM: program,
    DENO: runtime,
  };
  const [file, quote] = isWindows(machine)
    ? ["launcher.cmd", basename]
    : ["launcher.sh", shellQuote];
  return Deno.readTextFileSync(`${program}/${file}`)
    .replace(/\r?\n/g, isWindows(machine) ? "\r\n" : "\n")
    .replace(/@(DATA|PROGRAM|DENO)@/g, (_, name) => quote(values[name]!));
}

function writeLauncher(path: string, text: string): void {
  remove(`${path}.tmp`);
  Deno.writeTextFileSync(`${path}.tmp`, text, { mode: 0o755 });
  Deno.renameSync(`${path}.tmp`, path);
}

/** Deletes what is in a folder and is named by none of the launchers. */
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
  findRuntime: (env: Env) => string,
  platform?: Machine["platform"],
): Promise<Deployed> {
  const machine = { env, platform };
  const launcher = launcherPath(machine);
  if (isWindows(machine)) checkBatchPath(launcher, "cmd");
  using _held = await lock(`${dataDir(env)}/lock`);
  const programs = `${dataDir(env)}/program`;
  const staging = `${programs}/staging`;
  remove(staging);
  Deno.mkdirSync(staging, { recursive: true });
  await stage(staging);
  const name = contentName(staging);
  const program = `${programs}/${name}`;
  if (modifiedAt(program) !== null && contentName(program) !== name) remove(program);
  if (modifiedAt(program) === null) Deno.renameSync(staging, program);
  const previous = readUserFile(launcher) ?? "";
  const deployed = {
    program,
    runtime: isWindows(machine) ? windowsRuntime(env) : findRuntime(env),
  };
  const text = launcherText(machine, deployed);
  writeLauncher(launcher, text);
  if (isWindows(machine)) {
    // The marketplace plugin starts in Git Bash there, and looks for the shell launcher.
    const posix: Machine = { env, platform: "linux" };
    writeLauncher(launcherPath(posix), launcherText(posix, deployed));
    removeUnused(`${dataDir(env)}/runtime`, previous + text);
  }
  remove(uninstalledFile(dataDir(env)));
  writeJson(installedFile(env), { version: manifest.version, program });
  // The build before this one stays, for hooks and pages that are running it now.
  removeUnused(programs, previous + text);
  removeUnused(`${dataDir(env)}/cache`, previous + text);
  return deployed;
}
