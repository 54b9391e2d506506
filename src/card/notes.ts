// Notes are statements on a card that fit no other field, such as "None. I still need your key".

import { formatCard } from "./format.ts";
import { isNothingWord } from "./inline.ts";
import { readRawCard } from "./split.ts";
import type { Card, Result } from "./types.ts";

/** A note with all that a card said and its replacement does not. Empty if nothing is missing. */
export function unrepeatedNotes(first: Card, replacement: Card): string[] {
  const said = formatCard(replacement);
  const { latest, tldr, action, response, questions, notes = [] } = first;
  const parts = [
    latest,
    tldr,
    action?.id === "custom" ? action.label : action?.detail ?? "",
    ...response.split(/\n(?=[-*+] )/).map((bullet) => bullet.replace(/^[-*+] /, "")),
    ...notes,
    ...questions.flatMap(({ text, options }) => [text, ...options.map((option) => option.text)]),
  ];
  const lost = parts.filter((part) => !said.includes(part) && !isNothingWord(part));
  if (lost.length === 0) return [];
  const bullets = lost.map((part) => `- ${part.replaceAll("\n", "\n  ")}`);
  return [["From the agent's first card:", ...bullets].join("\n")];
}

/** A stored card, with its notes. Records from before 0.3.0 have them only in `rawCard`. */
export function storedCard(record: Pick<Result, "card" | "rawCard" | "replacedCard">): Card | null {
  const { card } = record;
  if (!card || card.notes) return card;
  const written = readRawCard(record.rawCard ?? "");
  const replaced = readRawCard(record.replacedCard ?? "");
  const detail = written?.action?.detail;
  const notes = [
    ...detail && detail !== card.action?.detail ? [detail] : [],
    ...written?.notes ?? [],
    ...replaced ? unrepeatedNotes(replaced, card) : [],
  ];
  return { ...card, notes };
}
