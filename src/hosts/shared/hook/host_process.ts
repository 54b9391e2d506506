// Some hosts do not tell hooks that a run is headless, but their process shows it. Deno would need
// every permission to inspect it, so the launcher does that and sets environment variables.

import type { Env } from "../../../config/paths.ts";

/** What the launcher saw of the host's process. */
interface HostProcess {
  /** Whether it is using a terminal; `null` if the launcher could not tell. */
  terminal: boolean | null;
  args: string[];
  /** False if the arguments came from `ps`, which cannot tell a prompt's words from arguments. */
  exact: boolean;
}

const PROMPT_FLAG = /^(-[dsyc]*p|--prompt|-p=.*|--prompt=.*)$/;
const INTERACTIVE_FLAG = /^(-[dsyc]*i|--prompt-interactive|--interactive)(=|$)/;
const EDITOR_FLAG = /^--(experimental-)?acp(=true)?$/;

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
  // A word that is not an option's value starts a prompt, and this `-p` may be part of that prompt.
  const inPrompt = !host.exact && args.slice(0, flag)
    .some((arg, index) => !arg.startsWith("-") && !args[index - 1]?.startsWith("-"));
  return inPrompt ? null : false;
}
