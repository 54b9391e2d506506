import { resumeCommand } from "../hosts/resume.ts";
import type { Entry } from "../session/types.ts";
import { groupOf, isBusy, isHeld } from "../session/status.ts";
import { plainLine } from "../card/plain.ts";
import { questionsText } from "./questions_text.ts";
import { item, paint, type Screen, wrap } from "./terminal.ts";
import { agentName, ago, entryLabel, headline, projectName } from "./words.ts";

const INDENT = "  ";

const GROUP_STYLES = {
  waiting: "yellow",
  replied: "cyan",
  finished: "green",
  archived: "green",
  working: "cyan",
} as const;

/** How the inbox is printed. */
export interface InboxTextOptions {
  screen: Screen;
  now: number;
  /** Also list the sessions that can be closed unread. */
  all: boolean;
  /** The most sessions to list. */
  limit: number;
}

/** Whether the inbox lists a session, rather than counting it. */
export function isListed(entry: Entry, all: boolean): boolean {
  return !isBusy(entry.status) && (all || groupOf(entry) !== "archived");
}

function entryText(entry: Entry, { screen, now }: InboxTextOptions): string {
  const { emoji, label } = entryLabel(entry);
  const style = isHeld(entry.status) ? "red" : GROUP_STYLES[groupOf(entry)];
  const resume = resumeCommand(entry);
  return [
    paint(projectName(entry.cwd), "bold", screen) +
    paint(` · ${agentName(entry)} · ${ago(entry.ts, now)}`, "dim", screen),
    paint(item(INDENT, entry.emojis && emoji ? `${emoji} ${label}` : label, screen), style, screen),
    item(INDENT, entry.summary, screen),
    ...questionsText(entry.questions, { screen, indent: INDENT, plain: plainLine }),
    // Never wrapped: it is there to be copied.
    ...resume ? [INDENT + paint(resume, "dim", screen)] : [],
  ].join("\n");
}

/** The inbox for a terminal. */
export function inboxText(entries: readonly Entry[], options: InboxTextOptions): string {
  const { screen, all, limit } = options;
  const listed = entries.filter((entry) => isListed(entry, all));
  const shown = listed.slice(0, limit);
  const working = entries.filter((entry) => isBusy(entry.status)).length;
  const archived = entries.length - listed.length - working;
  const hidden = [
    listed.length > shown.length && `${listed.length - shown.length} more`,
    archived && `${archived} ready to archive`,
  ].filter(Boolean).join(" and ");
  return [
    paint(headline(entries), "bold", screen) + (working ? ` · ${working} working` : ""),
    ...shown.map((entry) => entryText(entry, options)),
    hidden && paint(wrap(`${hidden}: plain-speak inbox --all`, screen.width), "dim", screen),
  ].filter(Boolean).join("\n\n");
}
