// The programs that our plugins start from inside a host.

import { forSystem, osOf } from "./os.ts";
import { cmdPath } from "./windows_shell.ts";

type Env = Pick<Deno.Env, "get">;

function command(env: Env, posix: string[], inCmd: string[]): string[] {
  const windows = [cmdPath(env), "/d", "/c", ...inCmd];
  return forSystem({ windows, other: posix }, osOf(env));
}

/** The command and first arguments that run the launcher in a data folder. */
export function launcherCommand(env: Env, dataFolder: string): string[] {
  const batchFile = `${dataFolder}/hook.cmd`.replaceAll("/", "\\");
  return command(env, [`${dataFolder}/hook`], ["call", batchFile]);
}

/** A command that does nothing until its input closes. */
export function idleCommand(env: Env): string[] {
  return command(env, ["/bin/sh", "-c", "read line"], ["set", "/p", "line="]);
}
