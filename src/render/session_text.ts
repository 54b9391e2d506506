import { stripControls } from "../card/controls.ts";
import { formatNotes } from "../card/format.ts";
import { actionEmoji } from "../card/ladder.ts";
import type { Card, Gate } from "../card/types.ts";
import type {
  AskedBlock,
  Block,
  FoldedStep,
  NoteBlock,
  TurnView,
} from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { markdownText } from "./markdown_text.ts";
import { clip, oneLine } from "../card/plain.ts";
import { type PrintOptions, shownBlocks, sideOf } from "./showing.ts";
import { questionsText } from "./questions_text.ts";
import { hang, item, paint, type Screen } from "./terminal.ts";
import {
  actionLine,
  agentName,
  ago,
  END_NOTES,
  projectName,
  REWRITTEN_NOTE,
  stepper,
  thinkingLabel,
} from "./words.ts";

const MAX_PROMPT = 300;
const INDENT = "  ";
const MARKS = { done: "✓", "needs you": "!", blocked: "✗", "to come": "·" } as const;

/** How a session is printed in a terminal. */
interface TextOptions extends PrintOptions {
  screen: Screen;
  now: number;
}

function indented(markdown: string, screen: Screen): string {
  const inner = { ...screen, width: screen.width - INDENT.length };
  return markdown && hang(INDENT, markdownText(markdown, inner));
}

function cardText(
  card: Card,
  { screen, emojis, notes }: { screen: Screen; emojis: boolean; notes: string[] },
): string {
  const emoji = emojis && card.action ? actionEmoji(card.action.id) : "";
  const action = card.action && item(INDENT, `${emoji} ${actionLine(card.action)}`.trim(), screen);
  const sections = {
    Latest: indented(card.latest, screen),
    TLDR: indented(card.tldr, screen),
    "Recommended Action": paint(action ?? "", "yellow", screen),
    Response: indented(card.response, screen),
    Also: indented(formatNotes(notes), screen),
    Questions: questionsText(card.questions, { screen, indent: INDENT, draw: markdownText }).join(
      "\n",
    ),
  };
  return Object.entries(sections).filter(([, text]) => text)
    .map(([title, text]) => `${paint(title, "bold", screen)}\n${text}`).join("\n");
}

function stepperText(gate: Gate): string {
  return stepper(gate).map(({ name, state, current }) =>
    current ? `[${MARKS[state]} ${name}: ${state}]` : `${MARKS[state]} ${name}`
  ).join("  ");
}

function stepText(step: FoldedStep, screen: Screen): string {
  if (step.kind === "text") return markdownText(step.text, screen);
  if (step.kind === "thinking") return paint(thinkingLabel(step.chars), "dim", screen);
  const call = hang("▸ ", `${oneLine(step.name)} ${stripControls(step.detail)}`.trim());
  if (step.result === null) return paint(call, "cyan", screen);
  const result = `${step.failed ? "failed: " : ""}${stripControls(step.result)}`.trimEnd();
  return `${paint(call, "cyan", screen)}\n${paint(hang("← ", result), "dim", screen)}`;
}

/** The agent's markdown under a label, and what the user made of it. */
function framedText(block: AskedBlock | NoteBlock, screen: Screen): string {
  const lines = [paint(`${block.label}:`, "dim", screen), indented(block.text, screen)];
  if ("outcome" in block) {
    const outcome = [block.outcome, stripControls(block.words)].filter(Boolean).join(": ");
    lines.push(paint(item(INDENT, outcome, screen), "cyan", screen));
  }
  return lines.filter(Boolean).join("\n");
}

function blockText(block: Block, { screen, everything }: TextOptions): string {
  if (block.kind === "fold") {
    if (!everything) return paint(`▸ ${block.label}`, "dim", screen);
    return block.steps.map((step) => stepText(step, screen)).join("\n\n");
  }
  if (!("label" in block)) {
    const text = markdownText(block.text, screen);
    return block.gate ? `${stepperText(block.gate)}\n\n${text}` : text;
  }
  if ("outcome" in block || block.kind === "afterword") return framedText(block, screen);
  const isDivider = block.kind === "compaction";
  const title = paint(isDivider ? `── ${block.label} ──` : `${block.label}:`, "dim", screen);
  if (!block.text || (isDivider && !everything)) return title;
  return `${title}\n${item(INDENT, stripControls(block.text).trim(), screen)}`;
}

function turnText(turn: TurnView, options: TextOptions & { emojis: boolean }): string {
  const { screen, everything } = options;
  const side = sideOf(turn, options);
  const prompt = everything ? stripControls(turn.prompt) : clip(oneLine(turn.prompt), MAX_PROMPT);
  const card = side === "original" ? null : turn.card;
  return [
    prompt && paint(item("You: ", prompt, screen), "cyan", screen),
    ...shownBlocks(turn, side).map((block) => blockText(block, options)),
    card && cardText(card, { ...options, notes: turn.notes }),
    card && turn.reason === "rewritten" && paint(REWRITTEN_NOTE, "dim", screen),
    paint(END_NOTES[turn.end], "dim", screen),
  ].filter(Boolean).join("\n\n");
}

/** A session's turns for a terminal. */
export function sessionText(view: SessionView, options: TextOptions): string {
  const { screen, now } = options;
  const ts = view.turns.at(-1)?.ts;
  const head = paint(projectName(view.cwd), "bold", screen) +
    paint(` · ${agentName(view)}${ts ? ` · ${ago(ts, now)}` : ""}`, "dim", screen);
  const turns = view.turns.map((turn) => turnText(turn, { ...options, emojis: view.emojis }));
  return `${head}\n\n${turns.join(`\n\n${paint("─".repeat(screen.width), "dim", screen)}\n\n`)}`;
}
