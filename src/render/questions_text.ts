import { optionText, stemOf } from "../card/format.ts";
import { oneLine } from "../card/plain.ts";
import type { DialogQuestion } from "../turn/dialog.ts";
import { hang, item, paint, type Screen } from "./terminal.ts";

interface Layout {
  screen: Screen;
  indent: string;
  /** Lays out the markdown of a question or an option. */
  draw(markdown: string, screen: Screen): string;
}

/** Numbered questions with their lettered options. A dialog's options may have more under them. */
export function questionsText(questions: readonly DialogQuestion[], layout: Layout): string[] {
  const { screen, indent, draw } = layout;
  const row = (lead: string, markdown: string): string =>
    hang(lead, draw(markdown, { ...screen, width: screen.width - lead.length }));
  const underOption = `${indent}      `;
  return questions.flatMap((question) => [
    row(`${indent}${question.number}. `, stemOf(question)),
    ...question.multiple ? [paint(`${indent}   You can pick several.`, "dim", screen)] : [],
    ...question.options.flatMap((option) => [
      row(`${indent}   ${oneLine(option.key)}. `, optionText(option)),
      ...option.description ? [item(underOption, option.description, screen)] : [],
      ...option.preview ? option.preview.split("\n").map((line) => `${underOption}│ ${line}`) : [],
    ]),
    ...question.after ? [row(`${indent}   `, question.after)] : [],
  ]);
}
