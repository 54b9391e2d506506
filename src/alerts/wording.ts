// Lays out an alert's content for the desktop and for the phone, within each one's size limits.

import { clip } from "../card/plain.ts";
import { type AlertContent, WITHHELD } from "./content.ts";

/** An alert, as plain text. */
export interface AlertText {
  title: string;
  body: string;
}

const MAX_TITLE = 120;
const MAX_DESKTOP_LINE = 240;
const MAX_PHONE_LINE = 500;
const MAX_LISTED = 5;
const MAX_LISTED_LINE = 120;

/** ntfy accepts 4,096 bytes, but push services cut a message at 4,000, including its buttons. */
const MAX_PHONE_BYTES = 2600;

/** The title of one session's alert. */
export function alertTitle({ folder, title }: AlertContent): string {
  const isRepeated = !title || folder === title || folder.endsWith(`/${title}`);
  return clip(isRepeated ? folder : `${folder}: ${title}`, MAX_TITLE);
}

function combinedTitle(sessions: readonly AlertContent[]): string {
  const finished = sessions.filter(({ isFinished }) => isFinished).length;
  const waiting = sessions.length - finished;
  if (!waiting) return `${finished} agents have finished`;
  const need = waiting === 1 ? "1 agent needs you" : `${waiting} agents need you`;
  return finished ? `${need}, ${finished} finished` : need;
}

/** One alert for several sessions. */
export function combinedText(sessions: readonly AlertContent[]): AlertText {
  const lines = sessions.slice(0, MAX_LISTED)
    .map(({ folder, summary }) => clip(`${folder}: ${summary}`, MAX_LISTED_LINE));
  if (sessions.length > MAX_LISTED) lines.push(`and ${sessions.length - MAX_LISTED} more`);
  return { title: combinedTitle(sessions), body: lines.join("\n") };
}

/** The desktop's alert for one or more sessions. */
export function desktopText(sessions: readonly AlertContent[]): AlertText {
  if (sessions.length > 1) return combinedText(sessions);
  const session = sessions[0]!;
  const lines = [
    session.summary,
    session.desktopOnly,
    session.questions[0]?.stem ?? session.action,
  ];
  const body = lines.filter(Boolean).map((line) => clip(line, MAX_DESKTOP_LINE)).join("\n");
  return { title: alertTitle(session), body };
}

function fitsPhone(body: string): boolean {
  return new TextEncoder().encode(body).length <= MAX_PHONE_BYTES;
}

/** The body of one session's phone alert, and whether it holds every question word for word. */
export function phoneBody(
  { summary, action, questions }: AlertContent,
): { body: string; isComplete: boolean } {
  let body = [summary, action].filter(Boolean).map((line) => clip(line, MAX_PHONE_LINE)).join("\n");
  // Two long lines of three-byte characters already exceed the limit.
  if (!fitsPhone(body)) body = clip(body, MAX_PHONE_BYTES / 4);
  const asked = questions.flatMap(({ number, stem, lines }) => [`${number}. ${stem}`, ...lines]);
  for (const line of asked) {
    const longer = `${body}\n${clip(line, MAX_PHONE_LINE)}`;
    if (!fitsPhone(longer)) return { body: `${body}\n…`, isComplete: false };
    body = longer;
  }
  const isShown = (line: string): boolean =>
    line.length <= MAX_PHONE_LINE && !line.endsWith(WITHHELD);
  return { body, isComplete: asked.every(isShown) };
}
