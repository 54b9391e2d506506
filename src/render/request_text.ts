// A request for a terminal, as `inbox` and `show` print it.

import type { Request, Row } from "../session/types.ts";
import type { DiffLine } from "./diff.ts";
import { questionsText } from "./questions_text.ts";
import {
  queueNotice,
  REQUEST_TITLES,
  type RequestPart,
  requestParts,
  requestQuestions,
} from "./request_layout.ts";
import { hang, item, paint, type Screen, wrap } from "./terminal.ts";

const INDENT = "  ";

/** Starts each line of a command or diff, so that its text cannot pass for one of our lines. */
const QUOTE = `${INDENT}│ `;

const DIFF_STYLES = { added: "green", removed: "red", header: "dim", context: null } as const;

interface Options {
  screen: Screen;
  /** Draws markdown. The parser loads slowly, so `inbox` passes something simpler. */
  draw(markdown: string, screen: Screen): string;
  /** Draws a plan. By default the plan's markdown is printed as written. */
  drawPlan?(markdown: string, screen: Screen): string;
}

function partLines(part: RequestPart, { screen, drawPlan = wrap }: Options): string[] {
  switch (part.type) {
    case "text":
      return [item(INDENT, part.label ? `${part.label}: ${part.text}` : part.text, screen)];
    case "warning":
      return [paint(item(INDENT, part.text, screen), "yellow", screen)];
    case "markdown":
      return [
        hang(INDENT, drawPlan(part.text, { ...screen, width: screen.width - INDENT.length })),
      ];
    case "code":
      return [`${INDENT}${part.label}:`, ...part.text.split("\n").map((line) => QUOTE + line)];
    case "diff":
      return [
        `${INDENT}${part.label}:`,
        ...diffText(part.lines, screen).map((line) => QUOTE + line),
      ];
  }
}

/** The lines of a diff, in colour if the screen has it. */
export function diffText(lines: readonly DiffLine[], screen: Screen): string[] {
  return lines.map(({ kind, text }) => {
    const style = DIFF_STYLES[kind];
    return style ? paint(text, style, screen) : text;
  });
}

/** All of one request, indented. Commands and diffs are never wrapped or shortened. */
export function requestText(request: Request, options: Options): string {
  return [
    ...requestParts(request).flatMap((part) => partLines(part, options)),
    ...questionsText(requestQuestions(request), { ...options, indent: INDENT }),
  ].join("\n");
}

/** The request that a session's window shows, and then its queued requests under headings. */
export function requestsText(row: Pick<Row, "request" | "queued">, options: Options): string {
  const { screen } = options;
  const notice = queueNotice(row);
  return [
    row.request && requestText(row.request, options),
    notice && paint(item(INDENT, notice, screen), "dim", screen),
    ...row.queued.flatMap((request) => [
      paint(item(INDENT, REQUEST_TITLES[request.kind], screen), "bold", screen),
      requestText(request, options),
    ]),
  ].filter(Boolean).join("\n");
}
