import { stripControls } from "../card/controls.ts";
import { formatWithNotes } from "../card/format.ts";
import { cardNotes } from "../card/notes.ts";
import { loadSettings } from "../config/load.ts";
import { followRecords } from "../store/follow.ts";
import { outputFile, outputFiles } from "../store/layout.ts";
import { mergeRecords } from "../store/merge.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { Args, Command } from "./command.ts";
import { note, print, printJson } from "./output.ts";
import { chosenSessions, localTime, noteTorn, openRecords } from "./records.ts";

function describe(record: OutputRecord, emojis: boolean): string {
  const { ts, host, session, pending, reply, repairReply, card } = record;
  const heading = `── ${localTime(ts)}  ${host}  ${session}${pending ? "  (card on its way)" : ""}`;
  const parts = [
    heading,
    reply,
    repairReply,
    card && formatWithNotes(card, { emojis, notes: cardNotes(record) }),
  ];
  return stripControls(`${parts.filter(Boolean).join("\n\n")}\n`);
}

async function run({ flags }: Args): Promise<number> {
  const root = await openRecords();
  const chosen = await chosenSessions(root, flags);
  const { emojis } = (await loadSettings(Deno.env, Deno.cwd())).settings;
  const files = (): string[] => chosen?.map((key) => outputFile(root, key)) ?? outputFiles(root);
  const past = mergeRecords<OutputRecord>(files());
  noteTorn(past.torn);
  if (!past.count && !flags.follow) {
    note("No output yet. Talk to an agent, or try: plain-speak demo");
  }
  for await (const record of flags.follow ? followRecords(root, { files, past }) : past.records) {
    if (flags.json) printJson(record);
    else print(describe(record, emojis));
  }
  return 0;
}

/** `plain-speak tail` */
export const command: Command = {
  usage: "tail [--session NAME] [--follow] [--json]",
  help: `Prints the stored replies with their cards, oldest first.

  --session NAME  One session: the start of its id, its title or its folder
  --follow        Keep printing as they come. A later record with the same id replaces the earlier
  --json          One output record a line`,
  example: "tail --follow --json",
  options: {
    session: { type: "string" },
    follow: { type: "boolean", short: "f" },
    json: { type: "boolean" },
  },
  run,
};
