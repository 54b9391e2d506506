// The command line that hosts run. Some tie the user's approval to its text, so it must stay the
// same from one release to the next: all that may change lives in the launcher.

import { dataDir } from "../../../config/paths.ts";
import type { HostId } from "../../../transcript/model.ts";
import type { Machine, Scope } from "../../registration.ts";
import {
  batchLauncherPath,
  WINDOWS_COMMANDS,
  windowsCommand,
  type WindowsShell,
} from "./windows_command.ts";

/** How long hosts are told to wait for a hook. */
export const TIMEOUT_SECONDS = 10;

/** A project's settings may be committed, so they name no path of this machine. */
const PORTABLE_LAUNCHER = '"${XDG_DATA_HOME:-$HOME/.local/share}/plain-speak/hook"';

/** A text as one word of a POSIX shell. */
export function shellQuote(text: string): string {
  // Some hosts fill in $NAME in their settings before any shell sees the quotes.
  return `'${text.replaceAll("'", `'\\''`).replaceAll("$", () => "$''")}'`;
}

/** Whether commands are written for Windows. All other systems share the POSIX ones. */
export function isWindows({ platform = Deno.build.os }: Pick<Machine, "platform">): boolean {
  return platform === "windows";
}

/** The script that every host runs. */
export function launcherPath(machine: Machine): string {
  return isWindows(machine) ? batchLauncherPath(machine.env) : `${dataDir(machine.env)}/hook`;
}

/** The shell command for one event. It succeeds even when the program has been deleted. */
export function hookCommand(
  host: HostId,
  event: string,
  scope: Scope & { windowsShell?: WindowsShell },
): string {
  const { project, windowsShell: shell = "powershell" } = scope;
  if (isWindows(scope)) return windowsCommand(`${host} ${event}`, { ...scope, shell });
  const call = project
    ? `${PORTABLE_LAUNCHER} ${host} ${event} project`
    : `${shellQuote(launcherPath(scope))} ${host} ${event}`;
  return `${call} 2>/dev/null || true`;
}

const POSIX_COMMAND =
  /^(\/bin\/sh -c '[^']*' )?('([^']|'\\''|'')*|"[^"]*)\/plain-speak\/hook['"] [a-z-]+ [a-z]+( project)?( 2>\/dev\/null \|\| true)?$/;

/** Whether a command is, whole, one that we registered. One that the user added to is theirs. */
export function isOurCommand(command: unknown): boolean {
  return typeof command === "string" &&
    [POSIX_COMMAND, ...WINDOWS_COMMANDS].some((form) => form.test(command));
}
