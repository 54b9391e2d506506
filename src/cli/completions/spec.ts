// What a shell can complete, collected from the command table.

import { HOST_IDS } from "../../transcript/model.ts";
import type { Command, CommandTable } from "../command.ts";

/** One option of a command. */
export interface OptionSpec {
  /** With its two dashes. */
  flag: string;
  description: string;
  takesValue: boolean;
}

/** One command. Every word in it is free of spaces and quotes, apart from the descriptions. */
export interface CommandSpec {
  name: string;
  description: string;
  options: OptionSpec[];
  /** Its arguments, if they come from a fixed list. */
  words: string[];
  /** What may follow an option or a word. An empty list means that there is nothing to suggest. */
  after: [previous: string, values: string[]][];
  /** Whether its arguments may be files. */
  takesFiles: boolean;
}

/** The option whose value is completed from the file system. */
export const FOLDER_FLAG = "--folder";

/** Values of the options that mean the same in every command. */
const SHARED_VALUES: Readonly<Record<string, readonly string[]>> = {
  "--host": HOST_IDS,
  "--since": ["today", "yesterday", "24h", "7d", "30d"],
};

/** The first sentence of an option's line in the help. */
function describe(flag: string, help: string): string {
  const line = new RegExp(`^ +(?:-\\w, )?${flag}(?: \\S+)?\\s{2,}(\\S.*)`, "m").exec(help);
  return line?.[1]?.split(/[.;:](?: |$)/)[0] ?? "";
}

function specOf(name: string, description: string, command: Command): CommandSpec {
  const { words = [], after = {} } = command.completions?.() ?? {};
  const options = Object.entries(command.options).map(([name, { type }]) => {
    const flag = `--${name}`;
    return { flag, description: describe(flag, command.help), takesValue: type === "string" };
  });
  const values = options.filter(({ flag, takesValue }) => takesValue && flag !== FOLDER_FLAG)
    .map(({ flag }) => [flag, SHARED_VALUES[flag] ?? []]);
  return {
    name,
    description,
    options: [...options, {
      flag: "--help",
      description: "Explain this command",
      takesValue: false,
    }],
    words,
    after: Object.entries({ ...Object.fromEntries(values), ...after }),
    takesFiles: /\b(FILE|PATH)\b/.test(command.usage),
  };
}

/** Loads every command and describes it. */
export async function commandSpecs(table: CommandTable): Promise<CommandSpec[]> {
  const specs = [];
  for (const [name, { summary, load }] of Object.entries(table)) {
    specs.push(specOf(name, summary, (await load()).command));
  }
  const help = { name: "help", description: "Explain a command", words: Object.keys(table) };
  return [...specs, { ...help, options: [], after: [], takesFiles: false }];
}
