// Command lines on Windows: how programs split them, and how cmd.exe and PowerShell quote them.

import type { PastedCommand } from "./types.ts";

/** The command interpreter. Given only its name, Windows would look in the current folder first. */
export function cmdPath(env: Pick<Deno.Env, "get">): string {
  return `${env.get("SystemRoot") || "C:\\Windows"}\\System32\\cmd.exe`;
}

/** One argument in a command line, with its quotes. */
export const COMMAND_LINE_WORD = /(?:\\\\|\\"|"(?:\\\\|\\"|[^"])*"?|[^ \t"])+/g;

/** Splits a command line into arguments, by the rules of the C runtime. */
export function splitCommandLine(line: string): string[] {
  const words = line.match(COMMAND_LINE_WORD) ?? [];
  return words.map((word) =>
    word.replace(/(\\*)"/g, (_, slashes: string) => {
      return "\\".repeat(slashes.length >> 1) + (slashes.length % 2 ? '"' : "");
    })
  );
}

/** The inverse of {@linkcode splitCommandLine}. */
export function joinCommandLine(words: string[]): string {
  const quote = (word: string): string =>
    `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, "$&$&")}"`;
  return words.map(quote).join(" ");
}

const PLAIN_WORD = /^[\w.:=\\/-]+$/;

/** Text that cmd.exe and PowerShell both leave unchanged between double quotes. */
const SAFE_IN_QUOTES = /^[^"\u201c-\u201e$`%!&|<>^]*$/;

function forPowerShell({ words, folder, variable }: PastedCommand): string {
  // PowerShell treats curly quotes as straight ones.
  const quote = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  return [
    folder && `Set-Location -LiteralPath ${quote(folder)} -ErrorAction Stop`,
    variable && `$env:${variable.name} = ${quote(variable.value ?? "")}`,
    `& ${words.map((word) => PLAIN_WORD.test(word) ? word : quote(word)).join(" ")}`,
  ].filter(Boolean).join("; ");
}

/**
 * Formats a command for both PowerShell and cmd.exe. If it holds a character that those two cannot
 * quote in the same way, it is formatted for PowerShell, the default shell.
 */
export function formatCommand(command: PastedCommand): string {
  const { words: [program = "", ...args], folder, variable } = command;
  const isShared = args.every((word) => PLAIN_WORD.test(word)) &&
    SAFE_IN_QUOTES.test(`${program}${folder ?? ""}${variable?.value ?? ""}`);
  if (!isShared) return forPowerShell(command);
  if (!folder && !variable) {
    const path = program.replaceAll("/", "\\");
    // The root stays outside the quotes, or PowerShell would read a string instead of a command.
    const quoted = PLAIN_WORD.test(path) ? path : path.replace(/\\(.*)/, '\\"$1"');
    return [quoted, ...args].join(" ");
  }
  // cmd.exe cannot change to a network path.
  if (!PLAIN_WORD.test(program) || /^[\\/]{2}/.test(folder ?? "")) return forPowerShell(command);
  // The two shells share no way to chain commands, so cmd.exe does the chaining for both.
  const steps = [
    folder && `cd /d ${folder.replaceAll("/", "\\")}`,
    variable && `set ${variable.name}=${variable.value ?? ""}`,
    command.words.join(" "),
  ];
  return `cmd /d /c "${steps.filter(Boolean).join("&& ")}"`;
}
