import type { Question } from "../card/types.ts";
import { oneLine } from "../card/plain.ts";
import { item, type Screen } from "./terminal.ts";

/** Numbered questions with their lettered options. `plain` turns their markdown into text. */
export function questionsText(
  questions: readonly Question[],
  { screen, indent, plain }: { screen: Screen; indent: string; plain(markdown: string): string },
): string[] {
  return questions.flatMap(({ text, options }, index) => [
    item(`${indent}${index + 1}. `, plain(text), screen),
    ...options.map(({ key, text, recommended }) =>
      item(
        `${indent}   ${oneLine(key)}. `,
        plain(text) + (recommended ? " (recommended)" : ""),
        screen,
      )
    ),
  ]);
}
