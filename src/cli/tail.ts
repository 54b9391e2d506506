import { stripControls } from "../card/controls.ts";
import { formatWithNotes } from "../card/format.ts";
import { cardNotes } from "../card/notes.ts";
import { loadSettings } from "../config/load.ts";
import { followRecords } from "../store/follow.ts";
import { outputFile, outputFiles } from "../store/layout.ts";
import { readRecords } from "../store/read.ts";
import { HOST_IDS } from "../transcript/model.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { Args, Command } from "./command.ts";
import { note, print, printJson } from "./output.ts";
import { chosenSession, localTime, noteTorn, openRecords } from "./records.ts";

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
  const session = await chosenSession(root, flags);
  const { emojis } = (await loadSettings(Deno.env, Deno.cwd())).settings;
  const files = (): string[] =>
    session ? HOST_IDS.map((host) => outputFile(root, { host, session })) : outputFiles(root);
  const show = (records: OutputRecord[]): void => {
    for (const record of records.sort((a, b) => a.ts.localeCompare(b.ts))) {
      if (flags.json) printJson(record);
      else print(describe(record, emojis));
    }
  };
  if (flags.follow) { for await (const batch of followRecords<OutputRecord>(files)) show(batch); }
  const read = files().map((path) => readRecords<OutputRecord>(path));
  const records = read.flatMap((file) => file.records);
  noteTorn(read.reduce((sum, { torn }) => sum + torn, 0));
  if (!records.length) note("No output yet. Talk to an agent, or try: plain-speak demo");
  show(records);
  return 0;
}

/** `plain-speak tail` */
export const command: Command = {
  usage: "tail [--session ID] [--follow] [--json]",
  help: `Prints the stored replies with their cards, oldest first.

  --session ID   One session; the start of its id is enough
  --follow       Keep printing as they come. A later record with the same id replaces the earlier
  --json         One output record a line`,
  example: "tail --follow --json",
  options: {
    session: { type: "string" },
    follow: { type: "boolean", short: "f" },
    json: { type: "boolean" },
  },
  run,
};
