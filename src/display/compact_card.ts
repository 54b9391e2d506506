import { stripControls } from "../card/controls.ts";
import { formatAction, formatNotes, formatQuestions } from "../card/format.ts";
import { escapeLiteralMarks } from "../card/inline.ts";
import { scanLines } from "../card/lines.ts";
import type { Card } from "../card/types.ts";

const RULE = "─".repeat(40);

/** A title with its text beside it, or under it if that is more than a line of prose. */
function titled(title: string, text: string): string {
  return `**${title}:**${/^(?: {4}|```|~~~|[-*+>#|])/.test(text) ? "\n" : " "}${text}`;
}

/** A card as markdown for a terminal: few lines, and the next step standing alone. */
export function compactCard(
  card: Card,
  { emojis }: { emojis: boolean },
): string {
  const { latest, tldr, action, response, questions, notes = [] } = card;
  const asked = formatQuestions(questions);
  // Only a list that starts at 1 may follow a line of prose directly.
  const gap = asked.startsWith("1. ") ? "\n" : "\n\n";
  const blocks = [
    [RULE, latest && titled("Latest", latest), titled("TLDR", tldr)].filter(Boolean).join("\n"),
    action && `**Recommended Action:** ${formatAction(action, emojis)}`,
    response && `**Response:**\n${response}`,
    notes.length > 0 && `**Also:**\n${formatNotes(notes)}`,
    questions.length > 0 && `**Questions:**${gap}${asked}`,
  ];
  return scanLines(stripControls(blocks.filter(Boolean).join("\n\n")))
    .map(({ text, code }) => code ? text : escapeLiteralMarks(text)).join("\n");
}

/** Whether a text's last card is one that {@linkcode compactCard} has drawn already. */
export function isDrawn(text: string): boolean {
  return text.lastIndexOf(`${RULE}\n**`) > text.lastIndexOf("[[PLAIN_SPEAK]]");
}
