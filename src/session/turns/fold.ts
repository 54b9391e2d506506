import { findGate } from "../../card/gate.ts";
import { joinLines, scanLines, trimLines } from "../../card/lines.ts";
import { markerOf } from "../../card/markers.ts";
import { type Landmarks, type Passage, passagesOf } from "./fold_text.ts";
import type { Step, Turn } from "../../transcript/model.ts";
import type { Block, FoldedStep, FoldOptions, NoteBlock, TextBlock } from "./view_types.ts";

/** How much of a tool's command, query or prompt is kept. */
export const MAX_DETAIL_CHARS = 2000;

type Part = FoldedStep | TextBlock | NoteBlock;

function note(kind: NoteBlock["kind"], label: string, text: string): NoteBlock[] {
  return [{ kind, label, text }];
}

function textPart({ lines, shown }: Passage, line: number, isAnswer: boolean): Part {
  const text = joinLines(lines);
  if (!shown) return { kind: "text", text, line };
  return { kind: isAnswer ? "answer" : "prose", text, gate: findGate(lines) };
}

function keptDetail(detail: string): string {
  if (detail.length <= MAX_DETAIL_CHARS) return detail;
  return `${detail.slice(0, MAX_DETAIL_CHARS - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function repairParts(step: Step): Part[] {
  if (step.kind === "redrive") return note("system", "Plain Speak asked for a card", step.text);
  if (step.kind !== "text") return [];
  const lines = trimLines(scanLines(step.text).filter((line) => !markerOf(line)));
  return note("system", "The agent answered", joinLines(lines) || "It left the card off.");
}

function otherParts(step: Exclude<Step, { kind: "text" }>, isCause: boolean): Part[] {
  switch (step.kind) {
    case "tool":
      return [{ ...step, detail: keptDetail(step.detail) }];
    case "thinking":
      return step.chars ? [step] : [];
    case "steer":
      return note("steer", "You added", step.text);
    case "compaction":
      return note("compaction", "Earlier conversation was summarized", step.summary);
    case "redrive":
      return note("system", "A hook sent the agent back", step.text);
    case "system":
      return isCause ? note("error", "Error", step.text) : note("system", "Notice", step.text);
  }
}

function labelOf(steps: readonly FoldedStep[]): string {
  const tools = steps.filter(({ kind }) => kind === "tool").length;
  if (tools) return tools === 1 ? "Used 1 tool" : `Used ${tools} tools`;
  return steps.some(({ kind }) => kind === "text") ? "Working notes" : "Thought it over";
}

/** Puts each run of steps behind one line. */
function gather(parts: readonly Part[]): Block[] {
  const blocks: Block[] = [];
  for (const part of parts) {
    const last = blocks.at(-1);
    if (part.kind !== "text" && part.kind !== "tool" && part.kind !== "thinking") blocks.push(part);
    else if (last?.kind === "fold") last.steps.push(part);
    else blocks.push({ kind: "fold", label: "", steps: [part] });
  }
  for (const block of blocks) if (block.kind === "fold") block.label = labelOf(block.steps);
  return blocks;
}

/** A turn as blocks in source order: what stays in view, and folds that hold the rest. */
export function foldSteps(turn: Turn, landmarks: Landmarks, options: FoldOptions): Block[] {
  const { steps, end, origin, prompt } = turn;
  const { answer, repair } = landmarks;
  const passages = passagesOf(turn, landmarks, options);
  const cause = end === "error" ? steps.findLastIndex(({ kind }) => kind === "system") : -1;
  const parts = steps.flatMap((step, index): Part[] => {
    // Thinking that leads only to the card is part of the repair.
    const repairs = repair.has(index) ||
      step.kind === "thinking" && repair.has(index - 1) && repair.has(index + 1);
    if (repairs) return repairParts(step);
    if (step.kind !== "text") return otherParts(step, index === cause);
    return passages.get(index)?.map((one) => textPart(one, step.line, index === answer)) ?? [];
  });
  if (origin === "system" && prompt) parts.unshift(...note("system", "Started by", prompt));
  return gather(options.system ? parts : parts.filter(({ kind }) => kind !== "system"));
}
