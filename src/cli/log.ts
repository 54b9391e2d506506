import { localTime } from "../base/time.ts";
import { tornNotice } from "../base/words.ts";
import { oneLine } from "../card/plain.ts";
import { type Filter, matchesFilter } from "../store/filter.ts";
import { decisionsFile, type SessionKey } from "../store/layout.ts";
import { ofSessions, sessionFolders } from "../store/log.ts";
import { type Query, selectRecords, sortedRecords } from "../store/select.ts";
import { answerOutcome, type Decision, isDemoSession } from "../turn/records.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { filterOf } from "./filters.ts";
import { groupingOf, printStats } from "./log_stats.ts";
import { note, toJsonLine } from "./output.ts";
import {
  chosenSessions,
  limitOf,
  openRecords,
  printRecords,
  RECORD_HELP,
  RECORD_OPTIONS,
} from "./records.ts";

function describe(decision: Decision): string {
  const { ts, host, session, outcome, reason, action, error } = decision;
  const answer = answerOutcome(decision);
  return [
    oneLine(localTime(ts)),
    oneLine(host).padEnd(11),
    oneLine(session).slice(0, 13).padEnd(13),
    oneLine(answer ? "answer" : outcome).padEnd(9),
    oneLine([answer ?? reason, action, error].filter(Boolean).join(", ")),
  ].join("  ");
}

function queryFor(root: string, filter: Filter, sessions?: SessionKey[]): Query<Decision> {
  const chosen = sessions && ofSessions(sessions);
  const folderOf = filter.folders ? sessionFolders(root) : () => null;
  return {
    since: filter.since,
    mayBeWanted: chosen?.mayBeWanted,
    isWanted: (decision) =>
      (!chosen || chosen.isWanted(decision)) &&
      matchesFilter(filter, { host: decision.host, cwd: folderOf(decision) }),
  };
}

async function run({ flags }: Args): Promise<number> {
  const showsStats = Boolean(flags.stats) || flags.by !== undefined;
  if (showsStats && flags.follow) throw new UsageError("Choose one of --stats and --follow");
  const filter = filterOf({ flags });
  const root = await openRecords();
  const sessions = await chosenSessions(root, flags);
  const query = queryFor(root, filter, sessions);
  const files = (): string[] => [decisionsFile(root)];
  if (!showsStats) {
    await printRecords(flags, {
      root,
      files,
      query: { ...query, order: "newest first" },
      format: flags.json ? toJsonLine : describe,
      ifEmpty: "The log is empty. Talk to an agent, or try: plain-speak demo",
    });
    return 0;
  }

  let damaged = 0;
  const counted = { ...query, onDamagedLine: () => damaged++ };
  const limit = limitOf(flags);
  const decisions = limit
    ? sortedRecords(files(), { ...counted, limit, order: "newest first" })
    : selectRecords(files(), counted);
  printStats(decisions.filter(({ session }) => sessions || !isDemoSession(session)), {
    grouping: groupingOf(flags.by, root),
    asJson: Boolean(flags.json),
  });
  if (damaged) note(tornNotice(damaged));
  return 0;
}

/** `plain-speak log` */
export const command: Command = {
  usage: "log [--stats [--by day|folder|host]] [OPTIONS]",
  help: `Lists what Plain Speak did about each reply, newest first. The log holds no reply's text.
With --follow, the oldest comes first.

${RECORD_HELP}
  --stats         Count the replies, cards, repair requests and actions instead
  --by GROUP      Count them for each day, folder or host`,
  example: "log --stats --by day --since 7d",
  options: { ...RECORD_OPTIONS, stats: { type: "boolean" }, by: { type: "string" } },
  completions: () => ({ after: { "--by": ["day", "folder", "host"] } }),
  run,
};
