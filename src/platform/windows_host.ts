// Finds the host's process on Windows. On other systems launcher.sh does this.

import { baseName } from "./processes.ts";
import type { ProcessInfo } from "./win32.ts";
import { splitCommandLine } from "./windows_shell.ts";

const SHELL = /^(cmd|powershell|pwsh|bash|sh)$/i;

/** All of a process's variables must fit in 32,767 characters. */
const MAX_ARGS_CHARS = 8000;

/** The variables that describe the host to a hook, given the hook's ancestors, nearest first. */
export function hostVariables(ancestors: Iterable<ProcessInfo>): Record<string, string> {
  const [nearest, next] = Iterator.from(ancestors)
    .map((process) => {
      const [program, ...args] = splitCommandLine(process.commandLine);
      return { ...process, args: [baseName(program), ...args] };
    })
    .filter(({ args }) => !SHELL.test(args[0]!));
  if (!nearest) return {};
  // Devin runs its hooks from a `devin acp` child. An editor starts that child itself.
  const isDevinChild = nearest.args.join(" ").startsWith("devin acp") && next?.args[0] === "devin";
  const { pid, start, args, usesConsole } = isDevinChild ? next : nearest;
  return {
    PLAIN_SPEAK_HOST_TERMINAL: usesConsole ? "yes" : "no",
    PLAIN_SPEAK_HOST_ARGS: args.map((arg) => arg.replaceAll("\n", " ")).join("\n")
      .slice(0, MAX_ARGS_CHARS),
    PLAIN_SPEAK_WINDOW: usesConsole ? `${pid} ${start} windows` : "",
  };
}
