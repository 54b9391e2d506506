// A turn as markdown, for Copy and for `show`. It is a list of pieces that are parsed apart, so
// that a fence left open in one cannot swallow the next.

import { stripControls } from "../card/controls.ts";
import { formatCard, formatWithNotes } from "../card/format.ts";
import { oneLine } from "../card/plain.ts";
import type { Card } from "../card/types.ts";
import type { Block, FoldedStep, TurnView } from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { markdownText } from "./markdown_text.ts";
import { markdownTree } from "./markdown_tree.ts";
import { type PrintOptions, type Showing, shownBlocks, sideOf } from "./showing.ts";
import { toDocumentHtml } from "./tree.ts";
import { END_NOTES, REWRITTEN_NOTE } from "./words.ts";

const NO_SECTIONS: Card = { latest: "", tldr: "", action: null, response: "", questions: [] };

/** Text that no markdown reader will interpret, and that still reads as prose. */
function escaped(text: string): string {
  return text.replace(/[\\`*~<[&]|\b_|_\b|^[-+#>=|]/gm, "\\$&");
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
  const call = literal(`▸ ${escaped(oneLine(step.name))}`, step.detail);
  if (step.result === null) return [call];
  return [call, literal(step.failed ? "← failed" : "←", step.result)];
}

function blockPieces(block: Block, everything: boolean): string[] {
  if (block.kind === "fold") return everything ? block.steps.flatMap(stepPieces) : [];
  if (!("label" in block)) return [block.text];
  if (block.kind === "compaction" && !everything) return [];
  const label = `**${block.label}**`;
  if ("outcome" in block) {
    const outcome = block.outcome && `**${block.outcome}**`;
    return [label, block.text, outcome, escaped(block.words)];
  }
  const isMarkdown = block.kind === "afterword" || block.kind === "compaction";
  return [label, isMarkdown ? block.text : escaped(block.text)];
}

function questionsPiece({ card }: TurnView): string {
  return formatCard({ ...NO_SECTIONS, questions: card?.questions ?? [] });
}

/** A turn's card, then its notes, then its questions, as every viewer orders them. */
export function cardPieces(turn: TurnView, { emojis }: { emojis: boolean }): string[] {
  const { card, notes } = turn;
  if (!card) return [];
  return [formatWithNotes({ ...card, questions: [] }, { emojis, notes }), questionsPiece(turn)];
}

/**
 * What the page shows of a turn, in its order. Questions are in view on both sides. `everything`
 * opens the folds and adds the other side.
 */
export function pagePieces(turn: TurnView, showing: Showing & { everything: boolean }): string[] {
  const { side, everything } = showing;
  const blocks = (everything ? turn.blocks : shownBlocks(turn, side))
    .flatMap((block) => blockPieces(block, everything));
  const hasCard = side === "card" || everything;
  const card = hasCard ? cardPieces(turn, showing) : [questionsPiece(turn)];
  return [
    ...side === "card" ? [...card, ...blocks] : [...blocks, ...card],
    hasCard && turn.reason === "rewritten" ? REWRITTEN_NOTE : "",
    END_NOTES[turn.end],
  ].filter(Boolean);
}

/** What `show` prints of a turn, in its order. */
export function printPieces(turn: TurnView, options: PrintOptions & { emojis: boolean }): string[] {
  const side = sideOf(turn, options);
  return [
    ...shownBlocks(turn, side).flatMap((block) => blockPieces(block, options.everything)),
    ...side === "original" ? [] : cardPieces(turn, options),
  ].filter(Boolean);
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

/** One turn is its answer alone, ready to paste. Several are told apart by their prompts. */
export function sessionMarkdown({ turns, emojis }: SessionView, options: PrintOptions): string {
  return turns.map((turn) => {
    const prompt = turns.length > 1 && turn.prompt ? [turn.prompt.replace(/^/gm, "> ")] : [];
    return asMarkdown([...prompt, ...printPieces(turn, { ...options, emojis })]);
  }).filter(Boolean).join("\n\n---\n\n");
}
