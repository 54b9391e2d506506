// What "Answer" and "Everything" hold. Each is a list of pieces of markdown, parsed apart, so that
// a fence left open in one cannot swallow the next.

import { stripControls } from "../card/controls.ts";
import { formatWithNotes } from "../card/format.ts";
import type { Block, FoldedStep, Side, TurnView } from "../session/turns/view_types.ts";
import { markdownText } from "./markdown_text.ts";
import { markdownTree } from "./markdown_tree.ts";
import { oneLine } from "../card/plain.ts";
import { toDocumentHtml } from "./tree.ts";

/** Which parts of a turn are on show. `both` is the original with its card under it. */
export interface Showing {
  side: Side | "both";
  emojis: boolean;
}

/** The blocks in view: the card stands in for the final answer, and for nothing else. */
export function shownBlocks({ blocks, card }: TurnView, side: Showing["side"]): Block[] {
  return card && side === "card" ? blocks.filter(({ kind }) => kind !== "answer") : blocks;
}

/** A turn's card with its notes, or `""`. */
export function cardMarkdown({ card, notes }: TurnView, options: { emojis: boolean }): string {
  return card ? formatWithNotes(card, { ...options, notes }) : "";
}

/** Exactly the agent's words that a turn shows. */
export function answerPieces(turn: TurnView, { side, emojis }: Showing): string[] {
  const texts = shownBlocks(turn, side).flatMap((block) =>
    block.kind === "answer" || block.kind === "prose" || block.kind === "afterword"
      ? [block.text]
      : []
  );
  return turn.card && side !== "original" ? [...texts, cardMarkdown(turn, { emojis })] : texts;
}

/** A lead, and a text behind it that no markdown reader will interpret. */
function literal(lead: string, raw: string): string {
  const text = stripControls(raw).replace(/^\n+/, "").trimEnd();
  if (!text) return lead;
  if (!/[\n`]/.test(text)) return `${lead} \`${text}\``;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${lead}\n${fence}\n${text}\n${fence}`;
}

function stepPieces(step: FoldedStep): string[] {
  if (step.kind === "thinking") return [];
  if (step.kind === "text") return [step.text];
  const call = literal(`▸ ${oneLine(step.name).replace(/[\\`*<[]/g, "\\$&")}`, step.detail);
  if (step.result === null) return [call];
  return [call, literal(step.failed ? "← failed" : "←", step.result)];
}

/** Each call, result, narration and answer of a turn, without its card. */
export function everythingPieces({ blocks }: TurnView): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === "fold") return block.steps.flatMap(stepPieces);
    return ["label" in block ? literal(`${block.label}:`, block.text) : block.text];
  });
}

/** Pieces as one markdown text. */
export function asMarkdown(pieces: readonly string[]): string {
  return stripControls(pieces.join("\n\n"));
}

/** Pieces as HTML, with a plain twin. */
export function asFormatted(pieces: readonly string[]): { html: string; text: string } {
  const screen = { width: Infinity, colour: false };
  return {
    html: toDocumentHtml(pieces.flatMap((piece) => markdownTree(piece))),
    text: pieces.map((piece) => markdownText(piece, screen)).join("\n\n"),
  };
}
