import { stripControls } from "../card/controls.ts";
import { clip, oneLine, plainLine } from "../card/plain.ts";
import type { Gate } from "../card/types.ts";
import type { FoldedStep, TurnView } from "../session/turns/view_types.ts";
import type { Row, SessionView } from "../session/types.ts";
import { diffLines } from "./diff.ts";
import {
  type CardPart,
  type Part,
  printLayout,
  type PrintOptions,
  repeatsRequest,
} from "./layout.ts";
import { markdownText } from "./markdown_text.ts";
import { questionsText } from "./questions_text.ts";
import { REQUEST_TITLES } from "./request_layout.ts";
import { diffText, requestsText } from "./request_text.ts";
import { hang, item, paint, type Screen } from "./terminal.ts";
import { agentName, ago, projectName, stepper, thinkingLabel } from "./words.ts";

const MAX_PROMPT = 300;
const INDENT = "  ";
const MARKS = { done: "✓", "needs you": "!", blocked: "✗", "to come": "·" } as const;

/** How a session is printed in a terminal. */
interface TextOptions extends PrintOptions {
  screen: Screen;
  now: number;
  /** What the session is waiting for, other than a card. It is printed after the turns. */
  waiting?: Pick<Row, "request" | "queued">;
}

function indented(markdown: string, screen: Screen): string {
  const inner = { ...screen, width: screen.width - INDENT.length };
  return markdown && hang(INDENT, markdownText(markdown, inner));
}

function cardText({ sections, questions }: CardPart, screen: Screen): string {
  const lines = sections.flatMap(({ title, text, action }) => [
    paint(title, "bold", screen),
    action
      ? paint(item(INDENT, plainLine(text), screen), "yellow", screen)
      : indented(text, screen),
  ]);
  const asked = questionsText(questions, { screen, indent: INDENT, draw: markdownText });
  if (asked.length) lines.push(paint("Questions", "bold", screen), ...asked);
  return lines.join("\n");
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
  const diff = step.diff && step.diff !== step.detail ? diffText(diffLines(step.diff), screen) : [];
  const lines = [paint(call, "cyan", screen), ...diff.map((line) => INDENT + line)];
  if (step.result === null) return lines.join("\n");
  const result = `${step.failed ? "failed: " : ""}${stripControls(step.result)}`.trimEnd();
  return [...lines, paint(hang("← ", result), "dim", screen)].join("\n");
}

function partText(part: Part, { screen, everything }: TextOptions): string {
  const dim = (text: string): string => paint(text, "dim", screen);
  const plain = (text: string): string => text && item(INDENT, stripControls(text).trim(), screen);
  const lines = (...texts: string[]): string => texts.filter(Boolean).join("\n");
  switch (part.type) {
    case "card":
      return cardText(part, screen);
    case "reply":
      return (part.gate ? `${stepperText(part.gate)}\n\n` : "") + markdownText(part.text, screen);
    case "steps":
      if (!everything) return dim(`▸ ${part.label}`);
      return part.steps.map((step) => stepText(step, screen)).join("\n\n");
    case "asked": {
      const outcome = plain([part.outcome, part.words].filter(Boolean).join(": "));
      const text = indented(part.text, screen);
      return lines(dim(`${part.label}:`), text, paint(outcome, "cyan", screen));
    }
    case "note": {
      const text = part.isMarkdown ? indented(part.text, screen) : plain(part.text);
      return lines(dim(`${part.label}:`), text);
    }
    case "summary":
      return lines(dim(`── ${part.label} ──`), everything ? plain(part.text) : "");
    case "remark":
      return dim(part.text);
  }
}

function turnText(turn: TurnView, options: TextOptions & { emojis: boolean }): string {
  const { screen, everything } = options;
  const prompt = everything ? stripControls(turn.prompt) : clip(oneLine(turn.prompt), MAX_PROMPT);
  return [
    prompt && paint(item("You: ", prompt, screen), "cyan", screen),
    ...printLayout(turn, options).parts.filter((part) => !repeatsRequest(part, options.waiting))
      .map((part) => partText(part, options)),
  ].filter(Boolean).join("\n\n");
}

function waitingText({ waiting, screen }: TextOptions): string {
  if (!waiting) return "";
  const title = waiting.request ? REQUEST_TITLES[waiting.request.kind] : "Waiting for you";
  const text = requestsText(waiting, { screen, draw: markdownText, drawPlan: markdownText });
  return `${paint(title, "yellow", screen)}\n${text}`;
}

/** A session's turns for a terminal. */
export function sessionText(view: SessionView, options: TextOptions): string {
  const { screen, now } = options;
  const ts = view.turns.at(-1)?.ts;
  const head = paint(projectName(view.cwd), "bold", screen) +
    paint(` · ${agentName(view)}${ts ? ` · ${ago(ts, now)}` : ""}`, "dim", screen);
  const turns = view.turns.map((turn) => turnText(turn, { ...options, emojis: view.emojis }));
  const rule = `\n\n${paint("─".repeat(screen.width), "dim", screen)}\n\n`;
  return [head, turns.join(rule), waitingText(options)].filter(Boolean).join("\n\n");
}
