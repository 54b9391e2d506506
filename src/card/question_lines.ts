// The lines of the Questions section, each with its label and indent.

import { hasQuestionMark } from "./inline.ts";
import { type Label, labelOf } from "./labels.ts";
import { isBlank, type Line } from "./lines.ts";

/** A line that has text, or any line of a fenced block. */
export interface QuestionLine extends Label {
  /** The whole line. */
  source: string;
  /** In a fenced block, this is the indent of the opening fence. */
  indent: number;
  afterBlank: boolean;
  /** Code or a quotation, which cannot hold a label or a question. */
  literal: boolean;
  asks: boolean;
}

const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;

/** Agents indent fences more than markdown allows, so a fence counts here at any indent. */
export function readQuestionLines(lines: readonly Line[]): QuestionLine[] {
  const result: QuestionLine[] = [];
  let fence: { run: string; indent: number } | null = null;
  let afterBlank = false;
  for (const line of lines) {
    if (!fence && isBlank(line)) {
      afterBlank = true;
      continue;
    }
    const source = line.clean.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length));
    const indent: number = fence?.indent ?? source.search(/\S/);
    const text = source.trim();
    const run = FENCE.exec(text)?.[0];
    const literal = Boolean(fence || run || line.quoted);
    if (!fence && run) fence = { run, indent };
    else if (fence && run === text && run.startsWith(fence.run)) fence = null;
    const label = literal ? { ...labelOf(""), text, margin: indent } : labelOf(source);
    const asks = !literal && hasQuestionMark(source);
    result.push({ ...label, source, indent, afterBlank, literal, asks });
    afterBlank = false;
  }
  return result;
}

/** Whether a line is indented under another. One space may be a slip, or align 9 with 10. */
export function isUnder(line: QuestionLine, above: QuestionLine): boolean {
  return line.indent > above.indent + 1;
}

/** A text and the lines under it as markdown, without the indent of the text's label. */
export function markdownOf(
  head: Pick<QuestionLine, "text" | "margin">,
  body: readonly QuestionLine[],
): string {
  const lines = body.map(({ source, indent, afterBlank }) => {
    const cut = Math.min(indent, head.margin, source.search(/\S|$/));
    return (afterBlank ? "\n" : "") + source.slice(cut);
  });
  return [head.text, ...lines].join("\n").trim();
}
