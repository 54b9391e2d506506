import { loadSettings } from "../config/load.ts";
import { directive } from "../turn/wording.ts";
import type { Command } from "./command.ts";
import { print } from "./output.ts";

/** `plain-speak directive` */
export const command: Command = {
  usage: "directive [--compact]",
  help: `Prints what agents are told, for --append-system-prompt or an instructions file.

  --compact  Ask for the form that fits a small screen, as hosts that cannot redraw do`,
  example: "directive >> AGENTS.md",
  options: { compact: { type: "boolean" } },
  async run({ flags }) {
    const { settings } = await loadSettings(Deno.env, Deno.cwd());
    print(directive({ ...settings, compact: flags.compact === true }));
    return 0;
  },
};
