// A turn as markdown, for the Copy menu and for `show`. The markdown is a list of pieces that are
// parsed separately, so that an unclosed code fence in one piece cannot swallow the next.

import stringWidth from "string-width";
import { stripControls } from "../card/controls.ts";
import { formatQuestions } from "../card/format.ts";
import { oneLine } from "../card/plain.ts";
import type { FoldedStep, TurnView } from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { type CardPart, type Part, printLayout, type PrintOptions } from "./layout.ts";
import { markdownText } from "./markdown_text.ts";
import { markdownTree } from "./markdown_tree.ts";
import { toDocumentHtml } from "./tree.ts";

/** Escapes the characters that a markdown parser would interpret. */
function escaped(text: string): string {
  return text.replace(/[\\`*~<[&]|\b_|_\b|^[-+#>=|]/gm, "\\$&");
}

/** A label followed by text in a code span or a code block. */
function asCode(label: string, raw: string): string {
  const text = stripControls(raw).replace(/^\n+/, "").trimEnd();
  if (!text) return label;
  if (!/[\n`]/.test(text)) return `${label} \`${text}\``;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${label}\n${fence}\n${text}\n${fence}`;
}

function stepPieces(step: FoldedStep): string[] {
  if (step.kind === "thinking") return [];
  if (step.kind === "text") return [step.text];
  const call = asCode(`▸ ${escaped(oneLine(step.name))}`, step.detail);
  return [
    call,
    step.diff && step.diff !== step.detail ? asCode("Change:", step.diff) : "",
    step.result === null ? "" : asCode(step.failed ? "← failed" : "←", step.result),
  ];
}

/** A card's sections and questions, each under its heading. */
export function cardPieces({ sections, questions }: CardPart): string[] {
  return [...sections, { title: "Questions", text: formatQuestions(questions) }]
    .filter(({ text }) => text).map(({ title, text }) => `## ${title}\n${text}`);
}

function partPieces(part: Part, everything: boolean): string[] {
  switch (part.type) {
    case "card":
      return cardPieces(part);
    case "reply":
    case "remark":
      return [part.text];
    case "steps":
      return everything ? part.steps.flatMap(stepPieces) : [];
    case "summary":
      return everything ? [`**${part.label}**`, part.text] : [];
    case "note":
      return [`**${part.label}**`, part.isMarkdown ? part.text : escaped(part.text)];
    case "asked": {
      const outcome = part.outcome && `**${part.outcome}**`;
      return [`**${part.label}**`, part.text, outcome, escaped(part.words)];
    }
  }
}

/** Parts as pieces of markdown. `everything` includes what is folded. */
export function piecesOf(parts: readonly Part[], everything: boolean): string[] {
  return parts.flatMap((part) => partPieces(part, everything)).filter(Boolean);
}

/** The markdown that `show` prints. It is meant for pasting, so our own remarks are left out. */
export function printPieces(turn: TurnView, options: PrintOptions & { emojis: boolean }): string[] {
  const { parts } = printLayout(turn, options);
  return piecesOf(parts.filter(({ type }) => type !== "remark"), options.everything);
}

/** Joins pieces into one markdown text. */
export function asMarkdown(pieces: readonly string[]): string {
  return stripControls(pieces.join("\n\n"));
}

/** Renders pieces as HTML, and as plain text for programs that cannot paste HTML. */
export function asFormatted(pieces: readonly string[]): { html: string; text: string } {
  const screen = { width: Infinity, colour: false, columns: stringWidth };
  return {
    html: toDocumentHtml(pieces.flatMap((piece) => markdownTree(piece))),
    text: pieces.map((piece) => markdownText(piece, screen)).join("\n\n"),
  };
}

/** A session as markdown. Prompts are included only when there are several turns. */
export function sessionMarkdown({ turns, emojis }: SessionView, options: PrintOptions): string {
  return turns.map((turn) => {
    const prompt = turns.length > 1 && turn.prompt ? [turn.prompt.replace(/^/gm, "> ")] : [];
    return asMarkdown([...prompt, ...printPieces(turn, { ...options, emojis })]);
  }).filter(Boolean).join("\n\n---\n\n");
}
