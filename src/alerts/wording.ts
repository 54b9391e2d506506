// What an alert says. The phone's words are picked from the card alone, because a row's summary
// may be a command or a line of the reply, and its title the start of a prompt.

import { formatAction, optionText, stemOf } from "../card/format.ts";
import { clip, plainLine } from "../card/plain.ts";
import { holdsSecret } from "../card/secrets.ts";
import type { Question } from "../card/types.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { readPromptStart } from "../hosts/naming.ts";
import { isAtDialog } from "../session/status.ts";
import type { Row, Status } from "../session/types.ts";

/** An alert, as plain text. */
export interface Words {
  title: string;
  body: string;
}

const MAX_TITLE = 120;
const MAX_DESKTOP_LINE = 240;
const MAX_PHONE_LINE = 500;
const MAX_LISTED = 5;

/** ntfy takes 4,096 bytes, but a phone's push service cuts a message at 4,000, buttons and all. */
const MAX_PHONE_BYTES = 2600;

const WITHHELD = "(A line is left out: it may hold a password.)";

const STATES: Partial<Record<Status, string>> = {
  permission: "It needs your permission for a step.",
  question: "It has asked you a question in its window.",
  error: "It was stopped by an error.",
  interrupted: "It stopped before it had finished.",
  quiet: "It has gone quiet.",
};

function stateOf({ status }: Row): string {
  return STATES[status] ?? "It has ended its turn.";
}

function heading(folder: string, title: string): string {
  const isFolder = folder === title || folder.endsWith(`/${title}`);
  return clip(isFolder ? folder : `${folder}: ${title}`, MAX_TITLE);
}

function actionOf({ action }: Row): string {
  return action ? formatAction(action, false) : "";
}

function burstOf(rows: readonly Row[], lineOf: (row: Row) => string): Words {
  const lines = rows.slice(0, MAX_LISTED).map((row) => clip(`${row.folder}: ${lineOf(row)}`, 120));
  if (rows.length > MAX_LISTED) lines.push(`and ${rows.length - MAX_LISTED} more`);
  return { title: `${rows.length} agents need you`, body: lines.join("\n") };
}

/** The desktop's alert for one session, or for a burst of them. */
export function desktopWords(rows: readonly Row[]): Words {
  if (rows.length > 1) return burstOf(rows, ({ summary }) => summary);
  const row = rows[0]!;
  const wanted = plainLine(row.questions[0]?.text ?? actionOf(row));
  const lines = isAtDialog(row.status) ? [stateOf(row), row.summary] : [row.summary, wanted];
  const body = lines.filter(Boolean).map((line) => clip(line, MAX_DESKTOP_LINE)).join("\n");
  return { title: heading(row.folder, row.title), body };
}

function forPhone(markdown: string): string {
  return holdsSecret(markdown) ? WITHHELD : clip(plainLine(markdown), MAX_PHONE_LINE);
}

function phoneSummary(row: Row): string {
  const tldr = row.status === "replied" && row.open?.card?.tldr;
  return tldr ? forPhone(tldr) : stateOf(row);
}

/** Some hosts name a session after its first prompt, and so does the inbox when it must. */
async function mayBePrompt(row: Row): Promise<boolean> {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const prompt = letters(await readPromptStart(row) ?? "");
  const title = letters(row.title);
  if (prompt) return prompt.includes(title) || title.startsWith(prompt);
  // With no prompt to compare it with, only the card can vouch for a title.
  return !letters(plainLine(row.open?.card?.latest ?? "")).startsWith(title);
}

/** A row less what its folder's settings, or its title, keep off the phone. Word only such rows. */
export async function phoneRow(env: Env, row: Row): Promise<Row> {
  const { settings, broken } = await loadSettings(env, row.cwd);
  // A file that cannot be read may say "off".
  if (broken || settings.output === "off") {
    return { ...row, title: row.folder, open: null, action: null, questions: [] };
  }
  const isSecret = [row.title, row.open?.card?.latest ?? ""].some(holdsSecret);
  if (isSecret || await mayBePrompt(row)) return { ...row, title: row.folder };
  // Half a secret is not recognised, so a word that was cut is left out.
  return { ...row, title: row.title.replace(/[!-~]+…$/, "…") };
}

/** What a session is called on the phone. */
export function phoneTitle({ folder, title }: Row): string {
  return heading(folder, title);
}

function questionLines(question: Question): string[] {
  const { number, options, after } = question;
  const choices = options.map((option) => `${option.key}. ${optionText(option)}`);
  return [`${number}. ${stemOf(question)}`, ...choices, ...after ? [after] : []];
}

/** One session's lines for the phone, and whether its questions are all there, word for word. */
export function phoneBody(row: Row): { body: string; isWhole: boolean } {
  const asked = row.questions.flatMap(questionLines);
  const isImplied = asked.length && row.action?.id === "answer-questions" && !row.action.detail;
  const action = isImplied ? "" : forPhone(actionOf(row));
  let body = [phoneSummary(row), action].filter(Boolean).join("\n");
  const encoder = new TextEncoder();
  // Two long lines in a script of three-byte letters are too much already.
  if (encoder.encode(body).length > MAX_PHONE_BYTES) body = clip(body, MAX_PHONE_BYTES / 4);
  for (const line of asked) {
    const longer = `${body}\n${forPhone(line)}`;
    if (encoder.encode(longer).length > MAX_PHONE_BYTES) {
      return { body: `${body}\n…`, isWhole: false };
    }
    body = longer;
  }
  return { body, isWhole: asked.every((line) => forPhone(line) === plainLine(line)) };
}

/** The phone's alert for a burst. */
export function phoneBurst(rows: readonly Row[]): Words {
  const { title, body } = burstOf(rows, phoneSummary);
  return { title, body: `${body}\nOpen the inbox to see them.` };
}
