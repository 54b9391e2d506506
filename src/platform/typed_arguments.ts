// On Windows the `plain-speak` command is a batch file, so PowerShell's arguments pass through
// cmd.exe. It expands `%NAME%`, drops `^`, and runs whatever follows `&` as another command. The
// command line of that cmd.exe still holds what the user typed, so the arguments are read from it.

import { forSystem } from "./os.ts";
import { COMMAND_LINE_WORD, splitCommandLine } from "./windows_shell.ts";

/** Added to an exit code, this tells the batch file to end cmd.exe before it runs anything more. */
export const END_SHELL = 100;

/** The cmd.exe that Windows starts when a program runs our batch file, and the arguments. */
const BATCH_CALL = /^\S*cmd\.exe"? (?:\/s)?\/c ""[^"]*\\plain-speak\.cmd"([^]*)"$/i;

/** A word with no bare quotes, or with one pair around all of it or around an option's value. */
const WELL_QUOTED = /^(?:(?:\\"|[^"])*|(?:--[\w-]+=)?"(?:\\"|[^"])*")$/;

const REFUSAL = "plain-speak: Windows would change the quotes or the | < > in those arguments, " +
  "so nothing was sent or saved. Pipe the text in instead, such as: 'your text' | plain-speak answer ID --text -";

/**
 * The arguments in the command line of a cmd.exe. Returns `refuse` if they cannot be recovered, and
 * `null` if the line was written for cmd.exe, so that its reading of them is the right one.
 */
export function argumentsIn(commandLine: string): string[] | "refuse" | null {
  const typed = BATCH_CALL.exec(commandLine)?.[1];
  if (typed === undefined) return null;
  const words = typed.match(COMMAND_LINE_WORD) ?? [];
  // A script may redirect our output. An answer could also begin with one of these characters.
  const hasOperator = words.some((word) => /^\d?[&|<>]/.test(word));
  if (hasOperator && words[0] !== "answer") return null;
  const isRedirected = /[|<>]/.test(typed.replace(/"[^"]*"?/g, ""));
  const isRecoverable = !isRedirected && words.every((word) => WELL_QUOTED.test(word));
  return isRecoverable ? splitCommandLine(typed) : "refuse";
}

/** Runs a command with the arguments as the user typed them, and returns the exit code. */
export async function runWithTypedArguments(
  run: (args: string[]) => Promise<number>,
): Promise<number> {
  if (!forSystem({ windows: true, other: false })) return await run(Deno.args);
  const { ancestors } = await import("./win32.ts");
  // Our batch file starts Deno. The batch file that npm writes starts Node first.
  const [ours = null, npms = null] = ancestors().take(2)
    .map(({ commandLine }) => argumentsIn(commandLine));
  const typed = ours ?? npms ?? Deno.args;
  const offset = ours ? END_SHELL : 0;
  if (typed !== "refuse") return await run(typed) + offset;
  console.error(REFUSAL);
  return 2 + offset;
}
