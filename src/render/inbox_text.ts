import type { Inbox, Row } from "../session/types.ts";
import { type Group, groupOf, isAtDialog, isBusy } from "../session/status.ts";
import { plainLine } from "../card/plain.ts";
import { questionsText } from "./questions_text.ts";
import { item, paint, type Screen, wrap } from "./terminal.ts";
import { agentName, ago, headline, OFF_NOTICE, rowLabel } from "./words.ts";

const INDENT = "  ";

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
  /** The most sessions to list. */
  limit: number;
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
    item(INDENT, row.summary, screen),
    ...questionsText(row.questions, { screen, indent: INDENT, draw: wrappedLine }),
    // Never wrapped: it is there to be copied. In a live session it would start a second copy.
    ...row.resume && row.closed !== false ? [INDENT + paint(row.resume, "dim", screen)] : [],
  ].join("\n");
}

/** The inbox for a terminal. */
export function inboxText({ rows, unlisted, off }: Inbox, options: InboxTextOptions): string {
  const { screen, all, limit } = options;
  const listed = rows.filter((row) => isListed(row, all));
  const shown = listed.slice(0, limit);
  const busy = rows.filter((row) => isBusy(row.status)).length;
  const hidden = Object.entries({
    more: listed.length - shown.length,
    "ready to archive": rows.length - listed.length - busy,
    ...unlisted,
  }).flatMap(([what, count]) => count ? `${count} ${what}` : []).join(", ");
  const head = paint(headline(rows), "bold", screen) + (busy ? ` · ${busy} working` : "");
  return [
    off && paint(wrap(OFF_NOTICE, screen), "yellow", screen),
    rows.length || hidden ? head : NO_SESSIONS,
    ...shown.map((row) => rowText(row, options)),
    hidden && paint(wrap(`${hidden}: plain-speak inbox --all`, screen), "dim", screen),
  ].filter(Boolean).join("\n\n");
}
