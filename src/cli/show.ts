import { didYouMean, nearest } from "../base/nearest.ts";
import { stateDir } from "../config/paths.ts";
import { UnreadableError } from "../hosts/read.ts";
import { printLayout, type PrintOptions } from "../render/layout.ts";
import { sessionText } from "../render/session_text.ts";
import { layOut, plainScreen, type Screen } from "../render/terminal.ts";
import { unlessMissing } from "../base/files.ts";
import type { Row, SessionView } from "../session/types.ts";
import { type ConversationOptions, viewFile, viewSession } from "../session/conversation.ts";
import { readRow } from "../session/list.ts";
import { readStoredSessions } from "../session/stored.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { sessionNamed } from "./session_name.ts";
import { note, print, printJson, useColour } from "./output.ts";

const FORMATS = ["text", "markdown", "html", "json"] as const;
const TABLE_FORMATS = ["markdown", "document", "html", "tsv"] as const;

function chooseFormat({ json, format, table }: Args["flags"]): string {
  const choices = table === undefined ? FORMATS : TABLE_FORMATS;
  const chosen = String(json ? "json" : format ?? choices[0]).toLowerCase();
  if (choices.some((choice) => choice === chosen)) return chosen;
  if (chosen === "tsv") throw new UsageError("--format tsv is for a table; add --table 1");
  throw new UsageError(
    `--format must be one of ${choices.join(", ")}${didYouMean(nearest(chosen, choices))}`,
  );
}

/** The turns to print, and the session's row unless the user named a file. */
async function find(
  name: string,
  reading: ConversationOptions,
): Promise<[SessionView, Row | null]> {
  const file = name ? unlessMissing(() => Deno.statSync(name), null) : null;
  if (file?.isFile) {
    const view = await viewFile(name, reading).catch((error) => {
      throw error instanceof UnreadableError ? new UsageError(error.message) : error;
    });
    return [view, null];
  }
  const missing = file ? `"${name}" is not an ordinary file` : `No session or file "${name}"`;
  const row = name ? await sessionNamed(name, { missing }) : await newestRow();
  if (row) return [await viewSession(row, reading), row];
  throw new UsageError("No sessions yet. Name a transcript file, or try: plain-speak demo");
}

async function newestRow(): Promise<Row | null> {
  const [newest] = readStoredSessions(stateDir(Deno.env))
    .sort((a, b) => Date.parse(b.activity.ts) - Date.parse(a.activity.ts));
  return newest ? await readRow(Deno.env, newest) : null;
}

/** Whether a session waits at a dialog or has stopped. An open card is printed with its turn. */
function isWaiting(row: Row | null): row is Row {
  return row !== null && row.live && !row.off &&
    (row.request ? row.request.kind !== "card" : row.queued.length > 0);
}

async function printText(
  view: SessionView,
  options: PrintOptions & { waiting?: Row },
): Promise<void> {
  const draw = (screen: Screen): string =>
    sessionText(view, { ...options, screen, now: Date.now() });
  print(await layOut(plainScreen(useColour()), draw));
  const last = view.turns.at(-1);
  const hidesAnswer = last && printLayout(last, { ...options, emojis: view.emojis }).hidden.length;
  if (hidesAnswer && Deno.stdout.isTerminal()) {
    note("\nFor the reply behind the card, add --original.");
  }
}

/** `plain-speak show`. */
export const command: Command = {
  usage: "show [SESSION or FILE] [OPTIONS]",
  help: `Prints the last turn of the newest session, or of the one named by the start of
its id, its title, its folder or its transcript file. If the agent is waiting
at a dialog or has stopped, that is printed in full underneath.

  --all         Every turn
  --original    The reply as the agent wrote it, without the card
  --card        The card, even where the original would show first
  --everything  Every tool call, result and word of narration, and the card
  --system      Also the host's notices and the request for a missing card
  --format F    text, markdown, html (one self-contained file) or json
  --json        The same as --format json
  --table N     Only the Nth table; --format is then markdown, document (formatted HTML), or for
                a spreadsheet html or tsv`,
  example: "show --table 1 --format tsv",
  options: {
    all: { type: "boolean" },
    original: { type: "boolean" },
    card: { type: "boolean" },
    everything: { type: "boolean" },
    system: { type: "boolean" },
    format: { type: "string" },
    json: { type: "boolean" },
    table: { type: "string" },
  },
  maxPositionals: 1,
  completions: () => ({ after: { "--format": [...new Set([...FORMATS, ...TABLE_FORMATS])] } }),
  async run({ flags, positionals: [name = ""] }): Promise<number> {
    const format = chooseFormat(flags);
    if (flags.table !== undefined && !/^[1-9]\d*$/.test(String(flags.table))) {
      throw new UsageError("--table takes a table's number, from 1, as in: --table 1");
    }
    if (flags.card && (flags.original || flags.everything)) {
      throw new UsageError("--card cannot go with --original or --everything; choose one");
    }
    const side = flags.card ? "card" : flags.original ? "original" : null;
    const options: PrintOptions = { side, everything: Boolean(flags.everything) };
    const count = flags.all ? Infinity : 1;
    const [view, row] = await find(name, { env: Deno.env, count, system: Boolean(flags.system) });
    view.notices.forEach(note);
    const waiting = isWaiting(row) ? row : undefined;
    if (!view.turns.length && !(waiting && format === "text")) {
      throw new UsageError("That session has no turn to show yet");
    }
    // Each format's code is loaded only when it is asked for, which keeps plain `show` quick.
    if (flags.table) {
      const { printTable } = await import("./show_table.ts");
      printTable(view, Number(flags.table), { ...options, format });
    } else if (format === "html") {
      print((await import("../render/session_html.ts")).sessionHtml(view, options));
    } else if (format === "markdown") {
      print((await import("../render/copy.ts")).sessionMarkdown(view, options));
    } else if (format === "json") printJson(view);
    else await printText(view, { ...options, waiting });
    return 0;
  },
};
