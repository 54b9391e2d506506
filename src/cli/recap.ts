import { localTime } from "../base/time.ts";
import { counted, tornNotice } from "../base/words.ts";
import { loadSettings } from "../config/load.ts";
import { recapMarkdown, recapText } from "../render/recap_text.ts";
import { layOut, plainScreen } from "../render/terminal.ts";
import { readRecap } from "../session/recap.ts";
import type { Recap } from "../session/recap_types.ts";
import type { Row } from "../session/types.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from "./filters.ts";
import { note, print, printAll, toJsonLine, useColour } from "./output.ts";
import { limitOf } from "./records.ts";

const FORMATS = ["text", "markdown", "json"];

function formatOf({ json, format = json ? "json" : "text" }: Args["flags"]): string {
  if (!FORMATS.includes(format as string)) {
    throw new UsageError(`Unknown format "${format}". Use --format text, markdown or json`);
  }
  if (json && format !== "json") throw new UsageError("Choose one of --json and --format");
  return format as string;
}

/** The search words. They need no quotes, so those after the first arrive as positionals. */
function searchOf({ flags: { search }, positionals }: Args): string | undefined {
  if (typeof search === "string") {
    const words = [search, ...positionals].join(" ").trim();
    if (words) return words;
    throw new UsageError("--search needs a word, as in: plain-speak recap --search invoice");
  }
  if (!positionals.length) return undefined;
  throw new UsageError(
    `Unexpected argument "${positionals[0]}". To search, put --search before it`,
  );
}

function openJson({ status, ts, summary, action, questions, closed, resume }: Row): object {
  return { status, ts, summary, action, questions, closed, resume };
}

function jsonLines({ projects }: Recap): string[] {
  return projects.flatMap(({ cwd, sessions }) =>
    sessions.map(({ open, ...session }) =>
      toJsonLine({ cwd, ...session, open: open && openJson(open) })
    )
  );
}

async function whyEmpty({ outputOff, since }: Recap, { flags }: Args): Promise<string> {
  if (outputOff || (await loadSettings(Deno.env, Deno.cwd())).settings.output === "off") {
    return 'There is nothing stored to show, because the "output" setting is off. ' +
      "Replies from before that are left out too. See: plain-speak config output";
  }
  const what = flags.search ? "No stored card or reply has those words" : "No cards were written";
  const where = flags.host || flags.folder ? " in those sessions" : "";
  if (!since) return `${what}${where}.`;
  return `${what}${where} since ${localTime(since)}. To look further back, use --since.`;
}

async function run(args: Args): Promise<number> {
  const { flags } = args;
  const format = formatOf(flags);
  const options = { ...filterOf(args), search: searchOf(args), limit: limitOf(flags) };
  const recap = await readRecap(Deno.env, options);
  if (!recap.projects.length) note(await whyEmpty(recap, args));
  else if (format === "json") printAll(jsonLines(recap));
  else if (format === "markdown") print(recapMarkdown(recap));
  else {
    const now = Date.now();
    print(await layOut(plainScreen(useColour()), (screen) => recapText(recap, { screen, now })));
  }
  if (recap.omitted) note(`Left out ${counted(recap.omitted, "older line")} because of --limit.`);
  if (recap.torn) note(tornNotice(recap.torn));
  return 0;
}

/** `plain-speak recap` */
export const command: Command = {
  usage: "recap [--search WORDS] [OPTIONS]",
  help: `Prints what your agents did in the last 24 hours: each card's TLDR, grouped by project and
session, and what is still waiting for you.

  --search WORDS  Only cards and replies that have all these words, in any letter case.
                  Looks through all that is stored, unless you add --since
${FILTER_HELP}
  --limit N       Only the newest N lines
  --format NAME   text, markdown or json
  --json          Print one JSON object for each session`,
  example: "recap --since yesterday",
  options: {
    search: { type: "string" },
    ...FILTER_OPTIONS,
    limit: { type: "string", short: "n" },
    format: { type: "string" },
    json: { type: "boolean" },
  },
  maxPositionals: Infinity,
  completions: () => ({ after: { "--format": FORMATS } }),
  run,
};
