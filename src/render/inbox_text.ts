import type { Inbox, Row } from "../session/types.ts";
import { type Group, groupOf, isAtDialog, isBusy } from "../session/status.ts";
import { plainLine } from "../card/plain.ts";
import { requestsText } from "./request_text.ts";
import { item, paint, type Screen, wrap } from "./terminal.ts";
import { agentName, ago, headline, OFF_NOTICE, rowLabel } from "./words.ts";

const INDENT = "  ";
const UNANSWERED = "Left unanswered";

/** The footer may wrap once, and has a blank line above it. */
const FOOTER_LINES = 3;

// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

const NO_SESSIONS = `No sessions yet. Start an agent and its replies will show here.
To see some samples: plain-speak demo`;

const GROUP_STYLES = {
  waiting: "yellow",
  working: "cyan",
  done: "green",
  closed: "dim",
  scripted: "dim",
  archived: "dim",
} as const satisfies Record<Group, string>;

/** How the inbox is printed. */
interface InboxTextOptions {
  screen: Screen;
  now: number;
  /** Also list the sessions that are ready to archive. */
  all: boolean;
  /** The most lines to print. */
  height: number;
}

/** Whether the inbox lists a session, rather than counting it. */
export function isListed(row: Row, all: boolean): boolean {
  if (isBusy(row.status)) return false;
  return all || row.needsYou || !(row.archived || row.scripted || row.action?.id === "archive");
}

/** Markdown without its parser, which is slow to load. */
function wrappedLine(markdown: string, screen: Screen): string {
  return wrap(plainLine(markdown), screen);
}

function bodyText(row: Row, screen: Screen): string {
  const summary = item(INDENT, row.summary, screen);
  const isCard = row.request?.kind === "card";
  if (row.stalled || (!row.live && (!isCard || row.unanswered))) return summary;
  return requestsText(row, { screen, draw: wrappedLine }) || summary;
}

function rowText(row: Row, { screen, now }: InboxTextOptions): string {
  const { emoji, label } = rowLabel(row);
  const isUrgent = row.needsYou && (isAtDialog(row.status) || row.status === "error");
  const facts = [
    row.folder !== row.title && row.folder,
    agentName(row),
    ago(row.ts, now),
    row.closed && "closed",
    row.scripted && "scripted",
    row.archived && "archived",
  ];
  return [
    paint(row.title, "bold", screen) +
    paint(` · ${facts.filter(Boolean).join(" · ")}`, "dim", screen),
    paint(
      item(INDENT, row.emojis && emoji ? `${emoji} ${label}` : label, screen),
      isUrgent ? "red" : GROUP_STYLES[groupOf(row)],
      screen,
    ),
    bodyText(row, screen),
    // The command is not wrapped, so that it can be copied. A live session must not be resumed.
    ...row.resume && row.closed !== false ? [INDENT + paint(row.resume, "dim", screen)] : [],
  ].join("\n");
}

/** How many lines of the terminal a text takes. A line that is too long takes several. */
function heightOf(text: string, { width, columns = (line) => line.length }: Screen): number {
  const lines = text.replace(COLOUR_CODE, "").split("\n");
  return lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(columns(line) / width)), 0);
}

/** The start of a row that is taller than the terminal, and how to see the rest. */
function cutRow(text: string, row: Row, { screen, height }: InboxTextOptions): string {
  const more = item(
    INDENT,
    `… To see all of it: plain-speak show ${row.session.slice(0, 8)}`,
    screen,
  );
  let room = height - heightOf(more, screen);
  const kept = text.split("\n").filter((line) => (room -= heightOf(line, screen)) >= 0);
  return [...kept, more].map((line) => screen.colour ? `${line}\x1b[0m` : line).join("\n");
}

/** A row in one line, for a terminal that has no room for more. */
function shortRow(row: Row, { screen }: InboxTextOptions): string {
  const label = row.unanswered ? UNANSWERED : rowLabel(row).label;
  const line = [label, row.folder, row.title !== row.folder && row.title].filter(Boolean).join(
    " · ",
  );
  return paint(wrap(line, screen).split("\n")[0]!, GROUP_STYLES[groupOf(row)], screen);
}

/**
 * Lays out rows in the given height. The first rows are printed whole and the next in one line
 * each. `count` says how many there was room for. The first row is always there.
 */
function fitRows(rows: Row[], options: InboxTextOptions): { text: string; count: number } {
  const { screen, height } = options;
  const whole: string[] = [];
  let room = height;
  for (const [at, row] of rows.entries()) {
    const startsSection = row.unanswered && !rows[at - 1]?.unanswered;
    const text = (startsSection ? `${paint(UNANSWERED, "bold", screen)}\n\n` : "") +
      rowText(row, options);
    const needed = height === Infinity ? 0 : heightOf(text, screen) + 1;
    const later = rows.length - at - 1;
    if (at > 0 && needed + (later && later + 1) > room) break;
    whole.push(needed > room ? cutRow(text, row, { ...options, height: room - 1 }) : text);
    room -= needed;
  }
  const short = rows.slice(whole.length, whole.length + Math.max(0, room - 1));
  const text = [...whole, short.map((row) => shortRow(row, options)).join("\n")].filter(Boolean)
    .join("\n\n");
  return { text, count: whole.length + short.length };
}

/** The inbox for a terminal. */
export function inboxText(inbox: Inbox, options: InboxTextOptions): string {
  const { rows, unlisted, off, notices } = inbox;
  const { screen, all, height } = options;
  // Sessions that were left unanswered come last, under their own heading.
  const listed = rows.filter((row) => isListed(row, all))
    .sort((a, b) => Number(a.unanswered) - Number(b.unanswered));
  const busy = rows.filter((row) => isBusy(row.status)).length;
  const unanswered = rows.filter((row) => row.unanswered).length;
  const head = [
    paint(headline(rows), "bold", screen),
    busy && `${busy} working`,
    unanswered && `${unanswered} left unanswered`,
  ].filter(Boolean).join(" · ");
  const isEmpty = !rows.length && !Object.values(unlisted).some(Boolean);
  const warnings = [...off ? [OFF_NOTICE] : [], ...notices].map((text) =>
    paint(wrap(text, screen), "yellow", screen)
  );
  const top = [...warnings, isEmpty ? NO_SESSIONS : head].join("\n\n");
  const shown = fitRows(listed, {
    ...options,
    height: height - heightOf(top, screen) - FOOTER_LINES,
  });
  const hidden = Object.entries({
    more: listed.length - shown.count,
    "ready to archive": rows.length - listed.length - busy,
    ...unlisted,
  }).flatMap(([what, count]) => count ? `${count} ${what}` : []).join(", ");
  const footer = hidden && paint(wrap(`${hidden}: plain-speak inbox --all`, screen), "dim", screen);
  return [top, shown.text, footer].filter(Boolean).join("\n\n");
}
