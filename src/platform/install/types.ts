import type { Invocation } from "../types.ts";

type Env = Pick<Deno.Env, "get">;

/** What a host runs a hook's command with on Windows. `none`: it uses no shell on any system. */
export type WindowsShell = "powershell" | "powershell-with-profile" | "git-bash" | "cmd" | "none";

/** A call of the launcher, to be written as a hook's command. */
export interface LauncherCall {
  env: Env;
  /** The launcher's full path. */
  launcher: string;
  /** The launcher's arguments: `HOST EVENT`. */
  words: string;
  shell: WindowsShell;
  /** Whether the command goes in a project's settings, which must name no path of this machine. */
  isProject: boolean;
  /** Write the command as earlier releases did, because the user has approved that exact text. */
  useApprovedForm: boolean;
}

/** Where an installed program and the Deno that runs it are. */
export interface Deployed {
  program: string;
  runtime: string;
}

/** How the `plain-speak` command starts the program. */
export interface CommandScript extends Deployed {
  /** Where the script is written. */
  path: string;
  /** Deno's arguments before the program. */
  flags: string;
  /** Variables to set to 1. */
  variables: string[];
}

/** How the program is installed and started on one kind of system. */
export interface Installer {
  /** The launcher's path in a data folder. */
  launcherPath(dataFolder: string): string;
  /** Throws if this system could not start a launcher at that path. */
  checkLauncherPath(path: string): void;
  /** The launcher's text, from the template in the built program. */
  launcherText(dataFolder: string, deployed: Deployed): string;
  /** The launcher's path from the home folder, or `null` if entries need its full path. */
  pathFromHome(launcher: string, env: Env): string | null;

  /** A hook's command. It succeeds even after the program has been deleted. */
  hookCommand(call: LauncherCall): string;
  /** Matches each form that `hookCommand` writes, as a whole. */
  hookCommandForms: RegExp[];
  /** How the launcher is named in the commands of earlier releases. */
  approvedLauncher(launcher: string, isProject: boolean): string;
  /** Runs a hook's command in the shell that its host uses. `find` looks a program up on `PATH`. */
  hostShell(
    command: string,
    how: { shell: WindowsShell; env: Env; find(program: string): string | undefined },
  ): Invocation;

  /** The name of our copy of Deno, and whether to copy even a Deno that has a stable path. */
  runtimeCopy: { name: string; always: boolean };
  /** The file name of the `plain-speak` command, and the lines that mark the file as ours. */
  command: { name: string; header: string };
  commandText(script: CommandScript): string;
  /** What to type to run the command when it is not on `PATH`, and how to put it there. */
  pathAdvice(commandPath: string): { command: string; addToPath: string };

  /** Other folders that an earlier release may have used as the home folder. */
  formerHomes(env: Env): string[];
  /** Deletes a file or folder that our own processes may still have open, or be running from. */
  removeInUse(path: string): Promise<void>;
}
