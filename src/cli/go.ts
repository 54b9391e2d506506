import { goToSession } from "../session/terminal.ts";
import { type Command, UsageError } from "./command.ts";
import { note, print } from "./output.ts";
import { sessionNamed } from "./session_name.ts";

/** `plain-speak go`. */
export const command: Command = {
  usage: "go SESSION",
  help: `Brings a session's window to the front. Name the session by its folder, its title
or the start of its id. Nothing is typed into the window.

It selects the pane or tab in tmux, kitty, WezTerm, Terminal and iTerm2, and raises
an X11 window with xdotool. Elsewhere it says where to look, and exits 1.`,
  example: "go shop",
  options: {},
  maxPositionals: 1,
  async run({ positionals: [name] }): Promise<number> {
    if (!name) throw new UsageError("Name a session. To list them, run: plain-speak inbox");
    const { isShown, message } = await goToSession(Deno.env, await sessionNamed(name));
    (isShown ? print : note)(message);
    return isShown ? 0 : 1;
  },
};
