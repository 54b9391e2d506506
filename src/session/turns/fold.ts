// Sorts a turn's steps into those that stay visible and those that are folded away.

import { counted } from "../../base/words.ts";
import { findGate } from "../../card/gate.ts";
import { joinLines, scanLines, trimLines } from "../../card/lines.ts";
import { markerOf } from "../../card/markers.ts";
import type { Step, Turn } from "../../transcript/model.ts";
import { askedBlock } from "./asked.ts";
import { type Passage, passagesOf, type StepPositions } from "./passages.ts";
import type { Block, FoldedStep, FoldOptions, NoteBlock } from "./view_types.ts";

type Part = FoldedStep | Exclude<Block, { kind: "fold" }>;

function note(kind: NoteBlock["kind"], label: string, text: string): NoteBlock[] {
  return [{ kind, label, text }];
}

function textPart({ lines, shown }: Passage, line: number, isAnswer: boolean): Part {
  const text = joinLines(lines);
  if (!shown) return { kind: "text", text, line };
  return { kind: isAnswer ? "answer" : "prose", text, gate: findGate(lines) };
}

function repairParts(step: Step): Part[] {
  if (step.kind === "redrive") return note("system", "Plain Speak asked for a card", step.text);
  if (step.kind !== "text") return [];
  const lines = trimLines(scanLines(step.text).filter((line) => !markerOf(line)));
  return note("system", "The agent answered", joinLines(lines) || "It left the card off.");
}

function otherParts(step: Exclude<Step, { kind: "text" }>, { steps, end }: Turn): Part[] {
  switch (step.kind) {
    case "tool":
      return step.asked?.map((asked) => askedBlock(asked, end)) ?? [step];
    case "thinking":
      return step.chars ? [step] : [];
    case "steer":
      return note("steer", "You added", step.text);
    case "compaction":
      return note("compaction", "Earlier conversation was summarized", step.summary);
    case "redrive":
      return note("system", "A hook sent the agent back", step.text);
    case "system": {
      const isCause = end === "error" && step === steps.findLast(({ kind }) => kind === "system");
      return isCause ? note("error", "Error", step.text) : note("system", "Notice", step.text);
    }
  }
}

function labelOf(steps: readonly FoldedStep[]): string {
  const tools = steps.filter(({ kind }) => kind === "tool").length;
  if (tools) return `Used ${counted(tools, "tool")}`;
  return steps.some(({ kind }) => kind === "text") ? "Working notes" : "Thought it over";
}

/** Groups consecutive hidden steps into one fold. */
function groupIntoFolds(parts: readonly Part[]): Block[] {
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
export function foldSteps(turn: Turn, positions: StepPositions, options: FoldOptions): Block[] {
  const { steps, origin, prompt } = turn;
  const { answer, repair } = positions;
  const passages = passagesOf(turn, positions, options);
  const parts = steps.flatMap((step, index): Part[] => {
    // Thinking that leads only to the card is part of the repair.
    const isWithinRepair = repair.has(index - 1) && repair.has(index + 1);
    if (repair.has(index) || (step.kind === "thinking" && isWithinRepair)) return repairParts(step);
    if (step.kind !== "text") return otherParts(step, turn);
    return passages.get(index)?.map((one) => textPart(one, step.line, index === answer)) ?? [];
  });
  if (origin === "system" && prompt) parts.unshift(...note("system", "Started by", prompt));
  return groupIntoFolds(options.system ? parts : parts.filter(({ kind }) => kind !== "system"));
}
