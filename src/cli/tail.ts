import { localTime } from "../base/time.ts";
import { stripControls } from "../card/controls.ts";
import { formatCard } from "../card/format.ts";
import { storedCard } from "../card/notes.ts";
import { loadSettings } from "../config/load.ts";
import { matchesFilter } from "../store/filter.ts";
import { outputFile, outputFiles } from "../store/layout.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { Args, Command } from "./command.ts";
import { filterOf } from "./filters.ts";
import { toJsonLine } from "./output.ts";
import {
  chosenSessions,
  openRecords,
  printRecords,
  RECORD_HELP,
  RECORD_OPTIONS,
} from "./records.ts";

function describe(record: OutputRecord, emojis: boolean): string {
  const { ts, host, session, pending, reply, repairReply, card } = record;
  const heading = `── ${localTime(ts)}  ${host}  ${session}${pending ? "  (card on its way)" : ""}`;
  const parts = [
    heading,
    reply,
    repairReply,
    card && formatCard(storedCard(record)!, { emojis }),
  ];
  return stripControls(`${parts.filter(Boolean).join("\n\n")}\n`);
}

async function run({ flags }: Args): Promise<number> {
  const filter = filterOf({ flags });
  const root = await openRecords();
  const chosen = await chosenSessions(root, flags);
  const { emojis, output } = (await loadSettings(Deno.env, Deno.cwd())).settings;
  await printRecords<OutputRecord>(flags, {
    root,
    files: () => chosen?.map((key) => outputFile(root, key)) ?? outputFiles(root, filter.hosts),
    query: {
      order: "oldest first",
      since: filter.since,
      isWanted: (record) => matchesFilter(filter, record),
    },
    format: flags.json ? toJsonLine : (record) => describe(record, emojis),
    ifEmpty: output === "off"
      ? 'No replies are stored, because the "output" setting is off.'
      : "No replies are stored yet. Talk to an agent, or try: plain-speak demo",
  });
  return 0;
}

/** `plain-speak tail` */
export const command: Command = {
  usage: "tail [OPTIONS]",
  help: `Prints your agents' stored replies with their cards, oldest first.

${RECORD_HELP}`,
  example: "tail --folder shop --limit 3",
  options: RECORD_OPTIONS,
  run,
};
