import { resumeCommand } from "../hosts/resume.ts";
import { inboxText, isListed } from "../render/inbox_text.ts";
import { screenWidth } from "../render/terminal.ts";
import { tornNotice } from "../base/words.ts";
import type { OutputRecord } from "../turn/records.ts";
import { type Item, readInbox } from "../session/list.ts";
import type { Command } from "./command.ts";
import { note, print, printJson, useColour } from "./output.ts";

/** On a terminal, more than this would push the most pressing session off the top. */
const TERMINAL_LIMIT = 8;

/** Stands for a turn that has no reply, so that every line has the same shape. */
function blankRecord({ entry, stored }: Item): OutputRecord {
  const { host, session, cwd, transcript } = stored;
  return {
    v: 1,
    id: "",
    ts: entry.ts,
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

function toLine(item: Item): OutputRecord & { status: string; resume: string | null } {
  const { entry, stored } = item;
  const record = entry.status === "replied" && stored.record || blankRecord(item);
  return { ...record, status: entry.status, resume: resumeCommand(entry) };
}

/** `plain-speak inbox`. */
export const command: Command = {
  usage: "inbox [--all] [--json]",
  help: `Lists your agents' sessions, the most pressing first: what each needs from you,
its open questions, and the command that resumes it. Those at work are counted.

  --all   List every session that has stopped, those ready to archive included
  --json  Print one output record a line, with "status" and "resume" added`,
  example: "inbox --all",
  options: { all: { type: "boolean" }, json: { type: "boolean" } },
  async run({ flags }): Promise<number> {
    const now = Date.now();
    const all = Boolean(flags.all);
    const { items, torn } = await readInbox(Deno.env, now);
    if (flags.json) {
      for (const item of items) if (isListed(item.entry, all)) printJson(toLine(item));
    } else if (items.length) {
      const screen = { width: screenWidth(), colour: useColour() };
      const limit = Deno.stdout.isTerminal() && !all ? TERMINAL_LIMIT : Infinity;
      print(inboxText(items.map(({ entry }) => entry), { screen, now, all, limit }));
    } else {
      print("No sessions yet. Start an agent and its replies will show here.");
      print("To see some samples: plain-speak demo");
    }
    if (torn) note(tornNotice(torn));
    return 0;
  },
};
