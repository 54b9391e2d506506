import { inboxText, isListed } from "../render/inbox_text.ts";
import { layOut, plainScreen } from "../render/terminal.ts";
import { tornNotice } from "../base/words.ts";
import { readInbox } from "../session/list.ts";
import type { Item } from "../session/row.ts";
import { type Command, UsageError } from "./command.ts";
import { note, print, printJson, useColour } from "./output.ts";

/** `plain-speak inbox`. */
export const command: Command = {
  usage: "inbox [--all] [--json] [--count]",
  help: `Lists your agents' sessions, the most urgent first, with what each needs from you.
Sessions that closed in the last week with something still to answer follow under
"Left unanswered". Working and other closed sessions are only counted.

  --all    Also list closed, archived, finished and scripted sessions
  --json   Print one session a line. "open" is the request that it waits on
  --count  Print only how many sessions need you, for a status bar`,
  example: "inbox --all",
  options: { all: { type: "boolean" }, json: { type: "boolean" }, count: { type: "boolean" } },
  async run({ flags }): Promise<number> {
    if (flags.count) {
      if (flags.all) throw new UsageError("--count counts those that need you; leave out --all");
      const { items } = await readInbox(Deno.env, { shown: () => [] });
      print(String(items.filter(({ row }) => row.needsYou).length));
      return 0;
    }
    const all = Boolean(flags.all);
    const fitsScreen = Deno.stdout.isTerminal() && !all && !flags.json;
    // One line is left for the shell's prompt.
    const height = fitsScreen ? (Deno.consoleSize().rows || Infinity) - 1 : Infinity;
    const shown = (items: Item[]): Item[] =>
      items.filter(({ row }) => isListed(row, all)).slice(0, height);
    const listing = { folded: all ? Infinity : 0, unanswered: !flags.json, shown };
    const { items, ...rest } = await readInbox(Deno.env, listing);
    if (flags.json) {
      const { inboxLine } = await import("./inbox_json.ts");
      for (const item of shown(items)) printJson(await inboxLine(Deno.env, item));
    } else {
      const inbox = { ...rest, rows: items.map(({ row }) => row) };
      const options = { now: Date.now(), all, height };
      print(
        await layOut(
          plainScreen(useColour()),
          (screen) => inboxText(inbox, { ...options, screen }),
        ),
      );
    }
    if (rest.torn) note(tornNotice(rest.torn));
    return 0;
  },
};
