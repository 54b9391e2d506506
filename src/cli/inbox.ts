import { inboxText, isListed } from "../render/inbox_text.ts";
import { layOut, plainScreen } from "../render/terminal.ts";
import { tornNotice } from "../base/words.ts";
import { countWaiting, readInbox } from "../session/list.ts";
import type { InboxItem } from "../session/row.ts";
import { type Command, UsageError } from "./command.ts";
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from "./filters.ts";
import { note, print, printJson, useColour } from "./output.ts";

/** `plain-speak inbox`. */
export const command: Command = {
  usage: "inbox [--all] [--json] [--count] [OPTIONS]",
  help: `Lists your agents' sessions, the most urgent first, with what each needs from you.
Sessions that closed in the last week with something still to answer follow under
"Left unanswered". Working and other closed sessions are only counted.

  --all           Also list closed, archived, finished and scripted sessions
  --json          Print one session a line. "open" is the request that it waits on
  --count         Print only how many sessions need you, for a status bar
${FILTER_HELP}`,
  example: "inbox --all",
  options: {
    all: { type: "boolean" },
    json: { type: "boolean" },
    count: { type: "boolean" },
    ...FILTER_OPTIONS,
  },
  async run({ flags }): Promise<number> {
    const filter = filterOf({ flags });
    if (flags.count) {
      if (flags.all) throw new UsageError("--count counts those that need you; leave out --all");
      print(String(await countWaiting(Deno.env, filter)));
      return 0;
    }
    const all = Boolean(flags.all);
    const fitsScreen = Deno.stdout.isTerminal() && !all && !flags.json;
    // One line is left for the shell's prompt.
    const height = fitsScreen ? (Deno.consoleSize().rows || Infinity) - 1 : Infinity;
    const shown = (items: InboxItem[]): InboxItem[] =>
      items.filter(({ row }) => isListed(row, all)).slice(0, height);
    const listing = { folded: all ? Infinity : 0, unanswered: !flags.json, filter, shown };
    const { items, ...rest } = await readInbox(Deno.env, listing);
    const isEmpty = !items.length && !Object.values(rest.unlisted).some(Boolean);
    if (isEmpty && Object.keys(filter).length) note("No session matches these options.");
    else if (flags.json) {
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
