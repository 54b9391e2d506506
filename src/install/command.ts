// The `plain-speak` command on the user's PATH.

import { win32 } from "node:path";
import { type Env, homeDir } from "../config/paths.ts";
import { isWindows, shellQuote } from "../hosts/shared/settings/command.ts";
import type { Machine } from "../hosts/registration.ts";
import { modifiedAt } from "../base/files.ts";
import type { Deployed } from "./deploy.ts";
import { findOnPath } from "./detect.ts";
import { writeUserFile } from "../base/user_file.ts";

const SHELL_HEADER = "#!/bin/sh\n# Starts Plain Speak.\n";
const BATCH_HEADER = "@echo off\r\nrem Starts Plain Speak.\r\n";
const RUN = "run --quiet --no-config --no-lock --no-npm -A";

/** Where we put the command. */
export function commandPath(env: Env, platform?: Machine["platform"]): string {
  return `${homeDir(env)}/.local/bin/plain-speak${isWindows({ platform }) ? ".cmd" : ""}`;
}

/** Whether the command is there and is the one that we wrote. */
export function hasOurCommand(env: Env, platform?: Machine["platform"]): boolean {
  const path = commandPath(env, platform);
  const header = isWindows({ platform }) ? BATCH_HEADER : SHELL_HEADER;
  return modifiedAt(path) !== null && Deno.readTextFileSync(path).startsWith(header);
}

function shellScript({ program, runtime }: Deployed): string {
  return `${SHELL_HEADER}deno=${shellQuote(runtime)}
[ -x "$deno" ] || deno=deno
export DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
exec "$deno" ${RUN} ${shellQuote(`${program}/cli/main.js`)} "$@"
`;
}

/** A path as a batch file names it: from its own folder, which keeps the user's name out of it. */
function batchWord(script: string, path: string): string {
  const way = win32.relative(win32.dirname(script), path);
  // The file is read in the console's code page, whichever that is.
  if (/[^ -~]/.test(way)) throw new Error("On Windows, XDG_DATA_HOME must have an ASCII name");
  return `"${win32.isAbsolute(way) ? "" : "%~dp0"}${way.replaceAll("%", "%%")}"`;
}

function batchScript(path: string, { program, runtime }: Deployed): string {
  const start = `${batchWord(path, runtime)} ${RUN} ${batchWord(path, `${program}/cli/main.js`)}`;
  // It exits on the same line, since an upgrade or a purge replaces the file as it runs.
  return BATCH_HEADER + `setlocal DisableDelayedExpansion
set DENO_NO_UPDATE_CHECK=1
set DENO_NO_PACKAGE_JSON=1
${start} %* & call exit /b %%errorlevel%%
`.replaceAll("\n", "\r\n");
}

/** Writes the command, unless a package manager provides it: ours would hide that one's upgrades. */
export function writeCommand(env: Env, deployed: Deployed, platform?: Machine["platform"]): void {
  const path = commandPath(env, platform);
  const provided = modifiedAt(path) !== null ||
    findOnPath(env, "plain-speak").some((found) => !/[\\/]node_modules[\\/]/.test(found));
  if (provided && !hasOurCommand(env, platform)) return;
  const script = isWindows({ platform }) ? batchScript(path, deployed) : shellScript(deployed);
  writeUserFile(path, script, 0o755);
}
