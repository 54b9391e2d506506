// Writes a card as markdown.

import { actionEmoji } from "./ladder.ts";
import type { Action, Card, Option, Question } from "./types.ts";

/** Markdown that must begin a line of its own. */
const OPENS_A_BLOCK = /^(?:```|~~~|[-*+>|#]+ |\d+[.)] )/;

/** An action on one line. */
export function formatAction({ id, label, detail }: Action, emojis: boolean): string {
  const emoji = emojis ? actionEmoji(id) : "";
  return `${emoji && `${emoji} `}${label}${detail && ` — ${detail}`}`;
}

function listItem(marker: string, text: string): string {
  return marker + text.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
}

function labelled(label: string, text: string): string {
  return `${label}${OPENS_A_BLOCK.test(text) ? "\n" : " "}${text}`;
}

/** An option's text, with any `(recommended)` tag at the end of its first line. */
export function optionText({ text, recommended }: Option): string {
  if (!recommended || /\(recommended\b/i.test(text)) return text;
  if (OPENS_A_BLOCK.test(text)) return `(recommended)\n${text}`;
  return text.replace(/$/m, " (recommended)");
}

/** The part of a question's text that comes before its options. */
export function stemOf({ text, after = "" }: Question): string {
  return text.slice(0, text.length - after.length).trimEnd();
}

function formatOption(option: Option): string {
  // A bare number would open a list, which a renderer would renumber.
  const label = /^\d/.test(option.key) ? `**${option.key}.**` : `${option.key}.`;
  return labelled(label, optionText(option));
}

/** Keeps the agent's numbers. A markdown list can do that only if they are consecutive. */
export function formatQuestions(questions: readonly Question[]): string {
  const isConsecutive = questions.every(({ number }, index) =>
    number === questions[0]!.number + index
  );
  return questions.map((question) => {
    const { number, options, after } = question;
    const text = stemOf(question);
    const stem = isConsecutive ? listItem(`${number}. `, text) : labelled(`**${number}.**`, text);
    const indent = isConsecutive ? " ".repeat(`${number}. `.length) : "";
    const choices = options.map((option) => listItem(`${indent}- `, formatOption(option)));
    return [stem, ...choices].join("\n") + (after ? `\n\n${listItem(indent, after)}` : "");
  }).join(isConsecutive ? "\n" : "\n\n");
}

/**
 * A card as markdown, in the usual order, with no marker and no empty section. Notes come
 * last, under "Also". The action gets its emoji unless `emojis` is `false`.
 */
export function formatCard(card: Card, options: { emojis?: boolean } = {}): string {
  return [
    ["Latest", card.latest],
    ["TLDR", card.tldr],
    ["Recommended Action", card.action && formatAction(card.action, options.emojis ?? true)],
    ["Response", card.response],
    ["Questions", formatQuestions(card.questions)],
    ["Also", formatNotes(card.notes ?? [])],
  ].filter(([, text]) => text).map(([title, text]) => `## ${title}\n${text}`).join("\n\n");
}

/** A card's notes as one markdown list, or `""`. */
export function formatNotes(notes: readonly string[]): string {
  return notes.map((note) => /^[-*+] /.test(note) ? note : listItem("- ", note)).join("\n");
}
