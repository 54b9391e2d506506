import { stripControls } from "../card/controls.ts";
import { cursorOf, followRecords } from "../store/follow.ts";
import { openLog } from "../store/log.ts";
import { answerOutcome, type Decision, isDemoSession } from "../turn/records.ts";
import { type Stats, statsOf } from "../turn/stats.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, printJson } from "./output.ts";
import { chosenSessions, localTime, noteTorn, openRecords } from "./records.ts";

function printDecision(decision: Decision): void {
  const { ts, host, session, outcome, reason, action, error } = decision;
  const answer = answerOutcome(decision);
  const cells = [
    localTime(ts),
    host.padEnd(11),
    session.slice(0, 13).padEnd(13),
    (answer ? "answer" : outcome).padEnd(9),
    [answer ?? reason, action, error].filter(Boolean).join(", "),
  ];
  print(stripControls(cells.join("  ")).replaceAll("\n", " "));
}

function printStats(stats: Stats): void {
  const percent = (rate: number): string => `${Math.round(rate * 100)}%`;
  const actions = Object.entries(stats.actions).sort(([, a], [, b]) => b - a);
  const repairs = `${stats.repairs} (${percent(stats.repairRate)})`;
  print(`Replies              ${stats.turns}
With a card          ${stats.cards} (${percent(stats.cardRate)})
Repairs asked for    ${repairs}; ${stats.repaired} brought a card
Characters injected  ${stats.injectedChars}
Actions              ${actions.map(([id, count]) => `${id} ${count}`).join(", ") || "none"}`);
}

async function run({ flags }: Args): Promise<number> {
  if (flags.stats && flags.follow) throw new UsageError("Choose one of --stats and --follow");
  const root = await openRecords();
  const chosen = await chosenSessions(root, flags);
  const show = flags.json ? printJson : printDecision;
  using log = openLog(root);
  const rows = log.latest(chosen);
  if (flags.follow) {
    const past = { records: log.records(rows), cursors: new Map([[log.path, cursorOf(log)]]) };
    const isWanted = ({ host, session }: Decision): boolean =>
      chosen?.some((key) => key.host === host && key.session === session) ?? true;
    const following = { files: () => [log.path], past, isWanted };
    for await (const decision of followRecords(root, following)) show(decision);
  }
  noteTorn(log.torn);
  if (flags.stats) {
    const real = log.records(rows).filter((decision) => chosen || !isDemoSession(decision.session));
    (flags.json ? printJson : printStats)(statsOf(real));
  } else if (rows.length) {
    for (const decision of log.records(log.byTime(rows).reverse())) show(decision);
  } else note("No decisions yet. Talk to an agent, or try: plain-speak demo");
  return 0;
}

/** `plain-speak log` */
export const command: Command = {
  usage: "log [--session NAME] [--follow] [--stats] [--json]",
  help: `Lists what was decided for each reply, newest first. The log holds no text.

  --session NAME  One session: the start of its id, its title or its folder
  --follow        Oldest first, then each new line as it comes
  --stats         Card rate, repair rate, actions and characters injected
  --json          One JSON object a line`,
  example: "log --stats",
  options: {
    session: { type: "string" },
    follow: { type: "boolean", short: "f" },
    stats: { type: "boolean" },
    json: { type: "boolean" },
  },
  run,
};
