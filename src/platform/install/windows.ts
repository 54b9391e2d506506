// Installing on Windows. Batch files are read in the console's code page, so ours hold only ASCII
// and find everything from their own folder.

import { readdirSync } from "node:fs";
import { basename, win32 } from "node:path";
import { realPath, remove, rename, tryStat } from "../../base/files.ts";
import { pause } from "../../base/time.ts";
import { END_SHELL } from "../typed_arguments.ts";
import { createDetachedProcess } from "../win32.ts";
import { cmdPath, formatCommand } from "../windows_shell.ts";
import type { CommandScript, Deployed, Installer } from "./types.ts";
import {
  checkBatchPath,
  directLauncher,
  hookCommand,
  hookCommandForms,
  hostShell,
} from "./windows_hook_command.ts";

const COMMAND_HEADER = "@echo off\r\nrem Starts Plain Speak.\r\n";

/** How long to wait for the alerts process to notice an uninstall and close its files. */
const REMOVAL = { tries: 20, pauseMs: 500 };

function launcherText(_dataFolder: string, { program, runtime }: Deployed): string {
  return Deno.readTextFileSync(`${program}/launcher.cmd`)
    .replaceAll("\n", "\r\n")
    .replaceAll("@PROGRAM@", basename(program))
    .replaceAll("@DENO@", basename(runtime));
}

/** Names a path from a batch file's own folder, which keeps the user's name out of the file. */
function relativeWord(script: string, path: string): string {
  const relative = win32.relative(win32.dirname(script), path);
  if (/[^ -~]/.test(relative)) throw new Error("On Windows, XDG_DATA_HOME must have an ASCII name");
  return `"${win32.isAbsolute(relative) ? "" : "%~dp0"}${relative.replaceAll("%", "%%")}"`;
}

/** The last block is read at once, because an upgrade or a purge replaces the file as it runs. */
function commandText({ path, program, runtime, flags, variables }: CommandScript): string {
  const main = relativeWord(path, `${program}/cli/main.js`);
  const codes = [4, 3, 2, 1, 0];
  return COMMAND_HEADER + [
    "setlocal DisableDelayedExpansion",
    ...variables.map((name) => `set ${name}=1`),
    "(",
    `${relativeWord(path, runtime)} ${flags} ${main} %*`,
    `if errorlevel ${END_SHELL + codes.length} exit /b 2`,
    ...codes.map((code) => `if errorlevel ${END_SHELL + code} exit ${code}`),
    ...codes.map((code) => `if errorlevel ${code} exit /b ${code}`),
    "exit /b 2",
    ")\r\n",
  ].join("\r\n");
}

function pathAdvice(commandPath: string): { command: string; addToPath: string } {
  // With no `$` or inner double quote, both shells pass this script on unchanged. Unlike setx, it
  // does not cut a long Path short.
  const script = "[Environment]::SetEnvironmentVariable('Path', " +
    "[Environment]::GetEnvironmentVariable('Path', 'User') + ';' + " +
    "[Environment]::GetEnvironmentVariable('USERPROFILE') + '\\.local\\bin', 'User')";
  return {
    command: formatCommand({ words: [commandPath] }),
    addToPath: `run this, then open a new terminal:\n  powershell -NoProfile -Command "${script}"`,
  };
}

/** Release 0.2.0 preferred `HOME`, which Git Bash sets from `HOMEDRIVE` and `HOMEPATH`. */
function formerHomes(env: Pick<Deno.Env, "get">): string[] {
  const [drive, path] = [env.get("HOMEDRIVE"), env.get("HOMEPATH")];
  const homes = [env.get("HOME"), drive && path && drive + path].flatMap((home) => home || []);
  const profile = realPath(env.get("USERPROFILE") ?? "");
  return [...new Set(homes.map(realPath))].filter((home) => home !== profile);
}

/** A running program can be moved but not deleted, so it is deleted after this process exits. */
function moveRunningPrograms(folder: string): void {
  let aside: string | undefined;
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  for (const [index, name] of names.filter((name) => name.endsWith(".exe")).entries()) {
    try {
      remove(`${folder}/${name}`);
    } catch {
      // Beside the data folder, because a file cannot be renamed to another drive.
      aside ??= Deno.makeTempDirSync({ dir: win32.dirname(folder), prefix: "plain-speak-old-" });
      rename(`${folder}/${name}`, `${aside}/${index}.exe`);
    }
  }
  if (!aside) return;
  const [cmd, quoted] = [cmdPath(Deno.env), `"${win32.normalize(aside)}"`];
  const wait = `${win32.dirname(cmd)}\\ping.exe -n 2 127.0.0.1`;
  const retry = `for /l %i in (1,1,60) do if exist ${quoted} (${wait} & rmdir /s /q ${quoted})`;
  createDetachedProcess(cmd, `cmd /d /s /c "${retry}"`, win32.dirname(cmd));
}

async function removeInUse(path: string): Promise<void> {
  if (tryStat(path)?.isDirectory) moveRunningPrograms(path);
  for (let tries = 1;; tries++) {
    try {
      return remove(path);
    } catch (error) {
      if (tries === REMOVAL.tries) throw error;
      await pause(REMOVAL.pauseMs);
    }
  }
}

/** Windows. */
export const windowsInstaller: Installer = {
  launcherPath: (dataFolder) =>
    `${dataFolder}/hook.cmd`.replace(/(?<!^)[\\/]+/g, "/").replace(/^\\/, "/"),
  checkLauncherPath: checkBatchPath,
  launcherText,
  pathFromHome: () => null,

  hookCommand,
  hookCommandForms,
  approvedLauncher: directLauncher,
  hostShell,

  // The launcher can name only files under its own folder. A running program cannot be replaced,
  // so each version of Deno has its own name.
  runtimeCopy: { name: `deno-${Deno.version.deno}.exe`, always: true },
  command: { name: "plain-speak.cmd", header: COMMAND_HEADER },
  commandText,
  pathAdvice,

  formerHomes,
  removeInUse,
};
