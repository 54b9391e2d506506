import { optionText, stemOf } from "../card/format.ts";
import { oneLine } from "../card/plain.ts";
import type { Question } from "../card/types.ts";
import { hang, type Screen } from "./terminal.ts";

interface Layout {
  screen: Screen;
  indent: string;
  /** Lays out the markdown of a question or an option. */
  draw(markdown: string, screen: Screen): string;
}

/** Numbered questions with their lettered options. */
export function questionsText(questions: readonly Question[], layout: Layout): string[] {
  const { screen, indent, draw } = layout;
  const row = (lead: string, markdown: string): string =>
    hang(lead, draw(markdown, { ...screen, width: screen.width - lead.length }));
  return questions.flatMap((question) => [
    row(`${indent}${question.number}. `, stemOf(question)),
    ...question.options.map((option) =>
      row(`${indent}   ${oneLine(option.key)}. `, optionText(option))
    ),
    ...question.after ? [row(`${indent}   `, question.after)] : [],
  ]);
}
