// A session as one HTML file with no script and no outside request. Folds are <details>.

import type { Gate } from "../card/types.ts";
import type { Block, FoldedStep, TurnView } from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { cardPieces } from "./copy.ts";
import { textTree } from "./direction.ts";
import { markdownTree } from "./markdown_tree.ts";
import { type PrintOptions, shownBlocks, sideOf } from "./showing.ts";
import { el, type Tag, toHtml, type Tree } from "./tree.ts";
import {
  agentName,
  END_NOTES,
  projectName,
  REWRITTEN_NOTE,
  stepper,
  thinkingLabel,
} from "./words.ts";

const STYLE = `
:root { color-scheme: light dark; --line: #8885; --tint: #8881; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere;
  font: 1rem/1.6 system-ui, sans-serif; }
article { border-top: 1px solid var(--line); padding: 1rem 0; }
h1 { font-size: 1.4rem; } h2 { font-size: 1.15rem; }
pre, .raw, .prompt { white-space: pre-wrap; }
pre:has(code) { white-space: pre; overflow-x: auto; }
ul > .task { list-style: none; } .whole { white-space: nowrap; } .roomy { min-width: 11em; }
pre, .prompt { background: var(--tint); border-radius: .5rem; padding: .75rem 1rem; }
table { display: block; width: fit-content; max-width: 100%; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal; }
table[dir=rtl] { margin-left: auto; }
th, td { border: 1px solid var(--line); padding: .3rem .6rem; }
blockquote { margin-inline: 0; padding-inline: 1rem; border-inline-start: 3px solid var(--line); }
details { margin: .75rem 0; } summary { cursor: pointer; } summary, .note { opacity: .75; }
.card { border: 1px solid var(--line); border-radius: .75rem; padding: 0 1.25rem; }
.card h2 { font-size: .8rem; margin-bottom: -.75rem; opacity: .75; }
.stepper { display: flex; flex-wrap: wrap; gap: 0 2rem; font-size: .85rem; }
[aria-current] { font-weight: bold; }`;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

function note(text: string): Tag[] {
  return text ? [el("p", [text], { class: "note" })] : [];
}

function fold(label: string, content: Tree[], open: boolean): Tag {
  return el("details", [el("summary", [label]), ...content], open ? { open: "" } : {});
}

function stepperTree(gate: Gate): Tag {
  const phases = stepper(gate).map(({ name, state, current }) =>
    el("li", [`${name}: ${state}`], current ? { "aria-current": "step" } : {})
  );
  return el("ol", phases, { class: "stepper" });
}

function stepTree(step: FoldedStep): Tree[] {
  if (step.kind === "text") return markdownTree(step.text);
  if (step.kind === "thinking") return note(thinkingLabel(step.chars));
  const result = step.result === null ? "" : `\n← ${step.failed ? "failed: " : ""}${step.result}`;
  return [el("pre", [`▸ ${step.name} ${step.detail}${result}`])];
}

/** A file gets passed on, so what tools read and printed is in it only when it was asked for. */
function blockTree(block: Block, { everything }: PrintOptions): Tree[] {
  if (block.kind === "fold") {
    if (!everything) return note(`▸ ${block.label}`);
    return [fold(block.label, block.steps.flatMap(stepTree), true)];
  }
  if (!("label" in block)) {
    return [...block.gate ? [stepperTree(block.gate)] : [], ...markdownTree(block.text)];
  }
  if ("outcome" in block || block.kind === "afterword") {
    const parts = [...note(block.label), ...markdownTree(block.text)];
    if ("outcome" in block) parts.push(...note(block.outcome), textTree("p", block.words));
    return [el("section", parts, { class: "card" })];
  }
  if (!block.text) return note(block.label);
  const isOpen = everything || block.kind !== "compaction";
  return [fold(block.label, [textTree("p", block.text, { class: "prompt" })], isOpen)];
}

function turnTree(turn: TurnView, options: PrintOptions & { emojis: boolean }): Tag {
  const side = sideOf(turn, options);
  const shown = shownBlocks(turn, side);
  const parts = shown.flatMap((block) => blockTree(block, options));
  if (turn.prompt) parts.unshift(textTree("p", turn.prompt, { class: "prompt" }));
  if (turn.card && side !== "original") {
    const card = cardPieces(turn, options).flatMap((piece) => markdownTree(piece));
    parts.push(el("section", card, { class: "card" }));
    if (turn.reason === "rewritten") parts.push(...note(REWRITTEN_NOTE));
  }
  const original = turn.blocks.filter((block) => !shown.includes(block))
    .flatMap((block) => blockTree(block, options));
  if (original.length) parts.push(fold("Original reply", original, false));
  return el("article", [...parts, ...note(END_NOTES[turn.end])]);
}

/** A session's turns as a self-contained page. */
export function sessionHtml(view: SessionView, options: PrintOptions): string {
  const title = `${projectName(view.cwd)} · ${agentName(view)}`;
  const head = [
    el("meta", [], { charset: "utf-8" }),
    el("meta", [], { "http-equiv": "Content-Security-Policy", content: POLICY }),
    el("meta", [], { name: "viewport", content: "width=device-width, initial-scale=1" }),
    el("title", [title]),
    el("style", [STYLE]),
  ];
  const turns = view.turns.map((turn) => turnTree(turn, { ...options, emojis: view.emojis }));
  const body = el("body", [el("main", [el("h1", [title]), ...turns])]);
  return `<!doctype html>\n${toHtml(el("html", [el("head", head), body], { lang: "en" }))}`;
}
