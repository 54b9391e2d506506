import { formatCard } from "./format.ts";
import { isNothingWord } from "./inline.ts";
import { readRawCard, type WrittenCard } from "./split.ts";
import type { Card, Result } from "./types.ts";

/** What a card said that the one in its place does not. */
function unrepeated({ card, notes }: WrittenCard, replacement: Card): string {
  const said = formatCard(replacement);
  const { latest, tldr, action, response, questions } = card;
  const parts = [
    latest,
    tldr,
    action?.id === "custom" ? action.label : action?.detail ?? "",
    ...response.split(/\n(?=[-*+] )/).map((bullet) => bullet.replace(/^[-*+] /, "")),
    ...notes,
    ...questions.flatMap(({ text, options }) => [text, ...options.map((option) => option.text)]),
  ];
  const lost = parts.filter((part) => !said.includes(part) && !isNothingWord(part));
  if (lost.length === 0) return "";
  const bullets = lost.map((part) => `- ${part.replaceAll("\n", "\n  ")}`);
  return ["From the agent's first card:", ...bullets].join("\n");
}

/**
 * What the agent said in its card that the mended card has no place for, as markdown: "None. I
 * still need your key" holds no question, but whoever is shown the card must see it.
 */
export function cardNotes(result: Pick<Result, "card" | "rawCard" | "replacedCard">): string[] {
  const { card } = result;
  const written = readRawCard(result.rawCard ?? "");
  if (!card || !written) return [];
  // A touch that changes the action takes its detail along.
  const detail = written.card.action?.detail ?? "";
  const replaced = readRawCard(result.replacedCard ?? "");
  return [
    detail === card.action?.detail ? "" : detail,
    ...written.notes,
    replaced ? unrepeated(replaced, card) : "",
  ].filter(Boolean);
}
