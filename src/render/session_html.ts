// A session as one HTML file with no script and no outside request. Folds are <details>.

import type { Gate } from "../card/types.ts";
import type { FoldedStep, TurnView } from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { cardPieces } from "./copy.ts";
import { textTree } from "./direction.ts";
import { type Part, printLayout, type PrintOptions } from "./layout.ts";
import { markdownTree } from "./markdown_tree.ts";
import { el, type Tag, toHtml, type Tree } from "./tree.ts";
import { agentName, projectName, stepper, thinkingLabel } from "./words.ts";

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
  const diff = step.diff && step.diff !== step.detail ? `\n${step.diff}` : "";
  return [el("pre", [`▸ ${step.name} ${step.detail}${diff}${result}`])];
}

function framed(content: Tree[]): Tag[] {
  return [el("section", content, { class: "card" })];
}

function quoted({ label, text }: { label: string; text: string }, open: boolean): Tag[] {
  return text ? [fold(label, [textTree("p", text, { class: "prompt" })], open)] : note(label);
}

function partTree(part: Part, everything: boolean): Tree[] {
  switch (part.type) {
    case "card":
      return framed(cardPieces(part).flatMap((piece) => markdownTree(piece)));
    case "reply":
      return [...part.gate ? [stepperTree(part.gate)] : [], ...markdownTree(part.text)];
    case "steps":
      // The file may be shared, so tool calls and their output are left out unless asked for.
      if (!everything) return note(`▸ ${part.label}`);
      return [fold(part.label, part.steps.flatMap(stepTree), true)];
    case "asked": {
      const outcome = [...note(part.outcome), textTree("p", part.words)];
      return framed([...note(part.label), ...markdownTree(part.text), ...outcome]);
    }
    case "note":
      if (!part.isMarkdown) return quoted(part, true);
      return framed([...note(part.label), ...markdownTree(part.text)]);
    case "summary":
      return quoted(part, everything);
    case "remark":
      return note(part.text);
  }
}

function turnTree(turn: TurnView, options: PrintOptions & { emojis: boolean }): Tag {
  const { parts, hidden } = printLayout(turn, options);
  const draw = (part: Part): Tree[] => partTree(part, options.everything);
  return el("article", [
    ...turn.prompt ? [textTree("p", turn.prompt, { class: "prompt" })] : [],
    ...parts.flatMap(draw),
    ...hidden.length ? [fold("Original reply", hidden.flatMap(draw), false)] : [],
  ]);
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
