// Picks the words that an alert may hold. The desktop and the phone are both worded from the
// result, so no text reaches either without passing this filter.

import { formatAction, optionText, stemOf } from "../card/format.ts";
import { plainLine } from "../card/plain.ts";
import { holdsSecret } from "../card/secrets.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { readPromptStart } from "../hosts/naming.ts";
import type { Request, Row, Status } from "../session/types.ts";
import type { DialogQuestion } from "../turn/dialog.ts";
import { isFinished } from "./schedule.ts";

/** What an alert says about one session. Each text is one plain line, and may be empty. */
export interface AlertContent {
  folder: string;
  title: string;
  /** The card's TLDR, or a fixed sentence. */
  summary: string;
  /** The agent's description of a step, or the first line of a reply. Never sent to the phone. */
  desktopOnly: string;
  action: string;
  /** Each question's stem, and the lines that follow it. */
  questions: { number: number; stem: string; lines: string[] }[];
  isFinished: boolean;
}

/** Replaces a line that holds a secret. */
export const WITHHELD = "(A line is left out because it may hold a password.)";

const STALLED = "It said to wait, but nothing seems to be running.";

const FIXED_SENTENCES: Partial<Record<Status | Request["kind"], string>> = {
  permission: "It needs your permission for a step.",
  question: "It has a question for you.",
  plan: "It has a plan for you to approve.",
  error: "It was stopped by an error.",
  quiet: "It has gone quiet.",
};

function fixedSentence({ status, request }: Row): string {
  return FIXED_SENTENCES[request?.kind === "plan" ? "plan" : status] ?? "It has ended its turn.";
}

function filtered(markdown: string): string {
  const line = plainLine(markdown);
  return holdsSecret(markdown) || holdsSecret(line) ? WITHHELD : line;
}

/** Half of a secret is not recognised, so a word that the inbox has cut short is removed. */
function withoutCutWord(clipped: string): string {
  return clipped.replace(/[!-~]+…$/, "…");
}

/** Some hosts name a session after its first prompt, and the inbox does so if it has no name. */
async function mayBePrompt(row: Row): Promise<boolean> {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const prompt = letters(await readPromptStart(row) ?? "");
  const title = letters(row.title);
  if (prompt) return prompt.includes(title) || title.startsWith(prompt);
  // The prompt cannot be read, so only a title that comes from the card is known to be safe.
  return !letters(plainLine(row.openCard?.card?.latest ?? "")).startsWith(title);
}

async function safeTitle(row: Row): Promise<string> {
  const isSecret = [row.title, row.openCard?.card?.latest ?? ""].some(holdsSecret);
  return isSecret || await mayBePrompt(row) ? "" : withoutCutWord(row.title);
}

function questionContent(question: DialogQuestion): AlertContent["questions"][number] {
  const { number, options, after } = question;
  const lines = options.map((option) => `${option.key}. ${filtered(optionText(option))}`);
  if (after) lines.push(filtered(after));
  if (options.some(({ description, preview }) => description || preview)) {
    lines.push("The inbox says more about each option.");
  }
  return { number, stem: filtered(stemOf(question)), lines };
}

function cardContent({ openCard, action, stalled }: Row, request: Request): Partial<AlertContent> {
  if (!openCard?.card) {
    return request.hasContent ? { desktopOnly: filtered(withoutCutWord(request.summary)) } : {};
  }
  const isImplied = request.questions.length && action?.id === "answer-questions" && !action.detail;
  return {
    ...openCard.card.tldr && { summary: filtered(openCard.card.tldr) },
    action: stalled ? STALLED : action && !isImplied ? filtered(formatAction(action, false)) : "",
    questions: request.questions.map(questionContent),
  };
}

/** A dialog's `summary` and `detail` are never used, because they can be a command. */
function dialogContent({ kind, description, detail, questions }: Request): Partial<AlertContent> {
  const quotesDetail = detail.trim() !== "" && description.includes(detail.trim());
  return {
    desktopOnly: quotesDetail ? "" : filtered(description),
    questions: kind === "question" ? questions.map(questionContent) : [],
  };
}

function requestContent(row: Row): Partial<AlertContent> {
  const { request } = row;
  if (!request) return {};
  if (request.kind === "card") return cardContent(row, request);
  if (request.kind !== "stopped") return dialogContent(request);
  // The advice is one of our own sentences. The host's error message is in `detail`.
  return row.status === "error" ? { summary: request.advice } : {};
}

/** What an alert may say about a session. */
export async function alertContent(env: Env, row: Row): Promise<AlertContent> {
  const fixed = {
    folder: row.folder,
    title: "",
    summary: fixedSentence(row),
    desktopOnly: "",
    action: "",
    questions: [],
    isFinished: isFinished(row),
  };
  const { settings, broken } = await loadSettings(env, row.cwd);
  // A settings file that cannot be read may say "off".
  if (broken || settings.output === "off") return fixed;
  return { ...fixed, title: await safeTitle(row), ...requestContent(row) };
}
