// Some hosts say nowhere that a run is headless, but their own process shows it. The launcher
// looks, since Deno cannot without every permission, and leaves what it saw in these variables.

import type { Env } from "../../../config/paths.ts";

/** What the launcher saw of the host's process. */
interface HostProcess {
  /** Whether it is using a terminal; `null` if the launcher could not tell. */
  terminal: boolean | null;
  args: string[];
  /** False where `ps` has joined the arguments, so that a prompt's words look like more of them. */
  exact: boolean;
}

const PROMPT_FLAG = /^(-[dsyc]*p|--prompt|-p=.*|--prompt=.*)$/;
const INTERACTIVE_FLAG = /^(-[dsyc]*i|--prompt-interactive|--interactive)(=|$)/;
const EDITOR_FLAG = /^--(experimental-)?acp(=true)?$/;

/** Reads what the launcher saw. */
export function hostProcess(env: Env): HostProcess {
  const terminal = env.get("PLAIN_SPEAK_HOST_TERMINAL");
  const words = env.get("PLAIN_SPEAK_HOST_WORDS");
  return {
    terminal: terminal ? terminal === "yes" : null,
    args: words ? words.trim().split(/\s+/) : env.get("PLAIN_SPEAK_HOST_ARGS")?.split("\n") ?? [],
    exact: !words,
  };
}

/** The arguments after the program's own name, or after the script that Node is running. */
export function ownArgs({ args }: HostProcess, program: string): string[] {
  const at = args.findIndex((arg) => /\.[cm]?js$/.test(arg) || `/${arg}`.endsWith(`/${program}`));
  return args.slice(Math.max(at, 0) + 1);
}

/** Whether a person is reading a CLI that takes `-p` from scripts and `--acp` from editors. */
export function hasReader(host: HostProcess, program: string): boolean | null {
  const args = ownArgs(host, program);
  if (!host.terminal) {
    const isEditor = args.some((arg) => EDITOR_FLAG.test(arg)) &&
      !args.some((arg) => PROMPT_FLAG.test(arg));
    return isEditor || host.terminal;
  }
  const flag = args.findIndex((arg) => PROMPT_FLAG.test(arg) || INTERACTIVE_FLAG.test(arg));
  if (flag < 0 || INTERACTIVE_FLAG.test(args[flag]!)) return true;
  // A word that follows no option begins a prompt, and this `-p` may be another of its words.
  const inPrompt = !host.exact && args.slice(0, flag)
    .some((arg, index) => !arg.startsWith("-") && !args[index - 1]?.startsWith("-"));
  return inPrompt ? null : false;
}
