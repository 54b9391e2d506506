import type { Question } from "../card/types.ts";
import { oneLine } from "../card/plain.ts";
import { item, type Screen } from "./terminal.ts";

/** Numbered questions with their lettered options. `plain` turns their markdown into text. */
export function questionsText(
  questions: readonly Question[],
  { screen, indent, plain }: { screen: Screen; indent: string; plain(markdown: string): string },
): string[] {
  return questions.flatMap(({ number, text, options }) => [
    item(`${indent}${number}. `, plain(text), screen),
    ...options.map(({ key, text, recommended }) =>
      item(
        `${indent}   ${oneLine(key)}. `,
        plain(text) + (recommended ? " (recommended)" : ""),
        screen,
      )
    ),
  ]);
}
