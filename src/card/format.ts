import { actionEmoji } from "./ladder.ts";
import type { Action, Card, Question } from "./types.ts";

function formatAction({ id, label, detail }: Action, emojis: boolean): string {
  const emoji = emojis ? actionEmoji(id) : "";
  return `${emoji && `${emoji} `}${label}${detail && ` — ${detail}`}`;
}

function listItem(marker: string, text: string): string {
  return marker + text.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
}

function formatQuestion({ number, text, options }: Question): string {
  const marker = `${number}. `;
  const bullet = `${" ".repeat(marker.length)}- `;
  const rows = options.map(({ key, text, recommended }) =>
    listItem(bullet, `${key}. ${text}${recommended ? " (recommended)" : ""}`)
  );
  return [listItem(marker, text), ...rows].join("\n");
}

/**
 * A card as markdown, in the usual order, with no marker and no empty section. The action gets
 * its emoji unless `emojis` is `false`.
 */
export function formatCard(card: Card, options: { emojis?: boolean } = {}): string {
  return [
    ["Latest", card.latest],
    ["TLDR", card.tldr],
    ["Recommended Action", card.action && formatAction(card.action, options.emojis ?? true)],
    ["Response", card.response],
    ["Questions", card.questions.map(formatQuestion).join("\n")],
  ].filter(([, text]) => text).map(([title, text]) => `## ${title}\n${text}`).join("\n\n");
}

/** A card's notes as one markdown list, or `""`. */
export function formatNotes(notes: readonly string[]): string {
  return notes.map((note) => listItem("- ", note)).join("\n");
}

/** A card as markdown, with its notes under it. */
export function formatWithNotes(
  card: Card,
  { notes, emojis }: { notes: readonly string[]; emojis: boolean },
): string {
  return formatCard(card, { emojis }) + (notes.length ? `\n\n## Also\n${formatNotes(notes)}` : "");
}
