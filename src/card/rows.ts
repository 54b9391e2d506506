// The lines of the Questions section, with what their layout says of them.

import { hasQuestionMark } from "./inline.ts";
import { type Label, labelOf } from "./labels.ts";
import { isBlank, type Line } from "./lines.ts";

/** A line that has text, or any line of a fenced block. */
export interface Row extends Label {
  /** The whole line. */
  source: string;
  /** In a fenced block, that of its opening fence. */
  indent: number;
  afterBlank: boolean;
  /** Code or a quotation, in which nothing is a label or a question. */
  literal: boolean;
  asks: boolean;
}

const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;

/** The rows of some lines. Agents set fences in further than markdown allows, so any counts. */
export function rowsOf(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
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
    rows.push({ ...label, source, indent, afterBlank, literal, asks });
    afterBlank = false;
  }
  return rows;
}

/** Whether a row is set in under another. One space is a slip, or lines up 9 with 10. */
export function isUnder(row: Row, above: Row): boolean {
  return row.indent > above.indent + 1;
}

/** Some words and the rows under them, as markdown that no longer needs their label's indent. */
export function markdownOf(head: Pick<Row, "text" | "margin">, body: readonly Row[]): string {
  const lines = body.map(({ source, indent, afterBlank }) => {
    const cut = Math.min(indent, head.margin, source.search(/\S|$/));
    return (afterBlank ? "\n" : "") + source.slice(cut);
  });
  return [head.text, ...lines].join("\n").trim();
}
