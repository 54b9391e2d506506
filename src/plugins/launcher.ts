// The programs that a plugin starts. Only Windows sets `SystemRoot`.

import type { Env } from "../config/paths.ts";
import { cmdPath } from "../hosts/shared/settings/windows_command.ts";

/** The command and first arguments that run the launcher in a data folder. */
export function launcherCommand(env: Env, dataFolder: string): string[] {
  if (!env.get("SystemRoot")) return [`${dataFolder}/hook`];
  return [cmdPath(env), "/d", "/c", "call", `${dataFolder}/hook.cmd`.replaceAll("/", "\\")];
}

/** A command that does nothing until its input closes. */
export function idleCommand(env: Env): string[] {
  return env.get("SystemRoot")
    ? [cmdPath(env), "/d", "/c", "set", "/p", "line="]
    : ["/bin/sh", "-c", "read line"];
}
