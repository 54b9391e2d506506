import { stripControls } from "../card/controls.ts";
import type { AuditOptions } from "../check/audit.ts";
import { hookExemptions } from "../check/exemption.ts";
import { readFirstDecisions } from "../check/first_decisions.ts";
import { foundInputs, namedInputs } from "../check/inputs.ts";
import { auditAll } from "../check/pool.ts";
import { findingLine, summaryText, Tally } from "../check/report.ts";
import { stateDir } from "../config/paths.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from "./filters.ts";
import { note, print, printJson, progress } from "./output.ts";

function jobOf({ flags }: Args): Omit<AuditOptions, "decisions"> {
  const filter = filterOf({ flags });
  const host = filter.hosts?.length === 1 ? filter.hosts[0] : undefined;
  const [all, everyRecord] = [Boolean(flags.all), Boolean(flags.json)];
  return { ...filter, host, all, everyRecord, now: Date.now() };
}

async function run(args: Args): Promise<number> {
  const { positionals: paths, flags: { json } } = args;
  const choices = jobOf(args);
  const root = stateDir(Deno.env);
  const job = { ...choices, decisions: readFirstDecisions(root) };
  const applyExemption = hookExemptions(root);
  const inputs = paths.length ? namedInputs(paths) : foundInputs(Deno.env, job);
  const tally = new Tally();
  let finished = 0;
  let missedNamed = false;
  await auditAll(inputs, job, {
    turn(audited) {
      applyExemption(audited);
      if (!tally.addTurn(audited) || !audited.record || !(json || audited.record.finding)) return;
      progress("");
      if (json) printJson(audited.record);
      else print(stripControls(findingLine(audited.record)).replaceAll("\n", " "));
    },
    file(input, outcome) {
      const message = tally.addFile(input, outcome);
      missedNamed ||= input.named && outcome.failure?.kind === "access";
      progress("");
      if (message) note(message);
      if (++finished < inputs.length) progress(`Checked ${finished} of ${inputs.length} files`);
    },
  });
  const { summary } = tally;
  if (json) printJson(summary);
  else if (summary.turns) print(summaryText(summary));
  if (!summary.turns) {
    const when = job.since === undefined ? "" : ` since ${args.flags.since}`;
    const where = job.folders ? " in that folder" : "";
    const fix = paths.length ? "" : "; name a transcript, or a folder that holds some";
    throw new UsageError(`Found no turn to check${where}${when}${fix}`);
  }
  const lacksActive = args.flags["require-active"] && !tally.wasActive;
  if (lacksActive) note("Plain Speak was active in none of these turns; run: plain-speak doctor");
  if (missedNamed) return 2;
  return summary.findings || lacksActive ? 1 : 0;
}

/** `plain-speak check` */
export const command: Command = {
  usage: "check [PATH...] [OPTIONS]",
  help:
    `Lists the replies in transcripts that should have had a card and never got one. Takes files,
folders, or - for standard input. With no path, it reads every agent's own transcripts.
Exits 1 if it finds such a reply, and 2 if it cannot read a named file or finds no turn.

${FILTER_HELP}
  --all           Also check turns from before Plain Speak was active in their session
  --json          Print a line for each turn, then a summary line
  --require-active
                  Also exit 1 if Plain Speak was active in none of the turns`,
  example: "check --since 7d",
  options: {
    ...FILTER_OPTIONS,
    all: { type: "boolean" },
    json: { type: "boolean" },
    "require-active": { type: "boolean" },
  },
  maxPositionals: Infinity,
  run,
};
