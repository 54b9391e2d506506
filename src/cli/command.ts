import type { ParseArgsOptionsConfig } from "node:util";

/** A command's parsed arguments. */
export interface Args {
  /** By long name. An option with `multiple` is an array. */
  flags: Record<string, string | boolean | (string | boolean)[] | undefined>;
  positionals: string[];
}

/** One `plain-speak` command. Its module exports it as `command`. */
export interface Command {
  /** What follows `plain-speak`, as in `log [--json]`. */
  usage: string;
  /** A few sentences, then a line for each option. Shell completions quote those lines. */
  help: string;
  /** A call that works, without the leading `plain-speak`. */
  example: string;
  options: ParseArgsOptionsConfig;
  /** How many positional arguments it takes at most. Default none. */
  maxPositionals?: number;
  /** For shell completions: its arguments, and the values that may follow an option or a word. */
  completions?(): { words?: string[]; after?: Record<string, string[]> };
  /** Returns the exit code: 0 for success, 1 for findings. */
  run(args: Args): Promise<number> | number;
}

/** Each command's line in the overview, and its code, which is loaded only when it is called. */
export type CommandTable = Readonly<
  Record<string, { summary: string; load(): Promise<{ command: Command }> }>
>;

/** A wrong call or unreadable input. The exit code is 2, and the message must say what to do. */
export class UsageError extends Error {
  override name = "UsageError";
}
