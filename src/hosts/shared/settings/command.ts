// The command line that hosts run. Some tie the user's approval to its text, so it must stay the
// same from one release to the next: all that may change lives in the launcher.

import { dataDir, homeDir } from "../../../config/paths.ts";
import type { HostId } from "../../../transcript/model.ts";
import type { Machine, Scope, SettingsEditor } from "../../registration.ts";
import {
  batchLauncherPath,
  windowsCommand,
  windowsForms,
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

/**
 * The launcher's path from the user's home, so that a settings file works on a machine with another
 * home. `null` where the full path has to serve.
 */
export function launcherFromHome(scope: Scope): string | null {
  const home = `${homeDir(scope.env).replace(/\/+$/, "")}/`;
  const path = launcherPath(scope);
  if (scope.fullPath || isWindows(scope) || !path.startsWith(home)) return null;
  return path.slice(home.length).replace(/^\/+/, "");
}

/** For a host that ties approval to a command: entries with this machine's full path keep it. */
export function keepingApproval(editor: SettingsEditor): SettingsEditor {
  return {
    ...editor,
    add(text, scope) {
      const asWritten = JSON.stringify(shellQuote(launcherPath(scope))).slice(1, -1);
      return editor.add(text, { ...scope, fullPath: text.includes(asWritten) });
    },
  };
}

/** The shell command for one event. It succeeds even when the program has been deleted. */
export function hookCommand(
  host: HostId,
  event: string,
  scope: Scope & { windowsShell?: WindowsShell },
): string {
  const { project, windowsShell: shell = "powershell" } = scope;
  if (isWindows(scope)) return windowsCommand(`${host} ${event}`, { ...scope, shell });
  const fromHome = launcherFromHome(scope);
  // Unlike $HOME, a tilde is filled in by no host, and is read alike by every shell.
  const own = fromHome ? `~/${shellQuote(fromHome)}` : shellQuote(launcherPath(scope));
  const call = project
    ? `${PORTABLE_LAUNCHER} ${host} ${event} project`
    : `${own} ${host} ${event}`;
  return `${call} 2>/dev/null || true`;
}

const IN_SH = /(\/bin\/sh -c '[^']*' )?/.source;
const QUOTED_LAUNCHER = /((~\/)?'([^']|'\\''|'')*|"[^"]*)(?<=['/])plain-speak\/hook['"]/.source;
const WORDS = /[a-z-]+ [a-z]+( project)?/.source;
const NEVER_FAILING = /( 2>\/dev\/null \|\| true)?/.source;
const POSIX_COMMAND = new RegExp(`^${IN_SH}${QUOTED_LAUNCHER} ${WORDS}${NEVER_FAILING}$`);

/** Whether a command is, whole, one that we registered. One that the user added to is theirs. */
export function isOurCommand(command: unknown): boolean {
  if (typeof command !== "string") return false;
  const ungrouped = command.replace(/^\{ (.*); \}$/, "$1");
  return [POSIX_COMMAND, ...windowsForms()].some((form) => form.test(ungrouped));
}
