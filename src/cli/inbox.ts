import { inboxText, isListed } from "../render/inbox_text.ts";
import { layOut, plainScreen } from "../render/terminal.ts";
import { tornNotice } from "../base/words.ts";
import type { OutputRecord } from "../turn/records.ts";
import { readInbox } from "../session/list.ts";
import type { Item } from "../session/row.ts";
import type { Row } from "../session/types.ts";
import { type Command, UsageError } from "./command.ts";
import { note, print, printJson, useColour } from "./output.ts";

/** On a terminal, more than this would push the most pressing session off the top. */
const TERMINAL_LIMIT = 8;

/** Stands for a turn that has no reply, so that every line has the same shape. */
function blankRecord({ host, session, cwd, transcript, ts }: Row): OutputRecord {
  return {
    v: 1,
    id: "",
    ts,
    host,
    session,
    turn: "",
    cwd,
    transcript,
    pending: false,
    outcome: "skipped",
    reason: "empty",
    reply: "",
    card: null,
    rawCard: null,
    gate: null,
    touches: [],
    warnings: [],
    repair: null,
  };
}

function toLine({ row, record }: Item): object {
  const { status, resume, title, summary, needsYou, closed, archived, scripted } = row;
  const added = { status, resume, title, summary, needsYou, closed, archived, scripted };
  return { ...record ?? blankRecord(row), ...added };
}

/** `plain-speak inbox`. */
export const command: Command = {
  usage: "inbox [--all] [--json] [--count]",
  help: `Lists your agents' sessions, the most pressing first: what each needs from you,
and its open questions. Those at work and those that are closed are counted.

  --all    Also list those that are closed, archived, ready to archive or scripted
  --json   Print one output record a line, with "status", "title", "needsYou",
           "summary", "closed", "archived", "scripted" and "resume" added
  --count  Print only how many need you, for a status bar`,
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
    const limit = Deno.stdout.isTerminal() && !all && !flags.json ? TERMINAL_LIMIT : Infinity;
    const shown = (items: Item[]): Item[] =>
      items.filter(({ row }) => isListed(row, all)).slice(0, limit);
    const { items, ...rest } = await readInbox(Deno.env, { folded: all ? Infinity : 0, shown });
    if (flags.json) shown(items).map(toLine).forEach(printJson);
    else {
      const inbox = { ...rest, rows: items.map(({ row }) => row) };
      const options = { now: Date.now(), all, limit };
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
