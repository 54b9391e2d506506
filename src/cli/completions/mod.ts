import { type Command, type CommandTable, UsageError } from "../command.ts";
import { print } from "../output.ts";
import { SCRIPTS } from "./scripts.ts";
import { commandSpecs } from "./spec.ts";

/** `plain-speak completions`, for the commands in a table. */
export function completionsCommand(table: CommandTable): Command {
  return {
    usage: "completions bash|zsh|fish|powershell",
    help: `Prints a script that lets the Tab key complete Plain Speak's commands and options.
To use it, add one line to your shell's start-up file and open a new terminal:

  bash, in ~/.bashrc       eval "$(plain-speak completions bash)"
  zsh, in ~/.zshrc         eval "$(plain-speak completions zsh)"
  fish, in config.fish     plain-speak completions fish | source
  PowerShell, in $PROFILE  plain-speak completions powershell | Out-String | Invoke-Expression`,
    example: "completions zsh",
    options: {},
    maxPositionals: 1,
    completions: () => ({ words: Object.keys(SCRIPTS) }),
    async run({ positionals: [typed = ""] }) {
      const shell = typed.toLowerCase().replace(/^pwsh$/, "powershell");
      if (!Object.hasOwn(SCRIPTS, shell)) {
        throw new UsageError(
          "Name your shell: bash, zsh, fish or powershell. See: plain-speak completions --help",
        );
      }
      print(SCRIPTS[shell]!(await commandSpecs(table)));
      return 0;
    },
  };
}
