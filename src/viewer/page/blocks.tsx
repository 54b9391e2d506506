import type { VNode } from "preact";
import type { Gate } from "../../card/types.ts";
import { stepper } from "../../render/words.ts";
import type { Block } from "../../session/turns/view_types.ts";
import { AskedView } from "./asked.tsx";
import { Clamped } from "./clamped.tsx";
import { Fold, StepView } from "./fold.tsx";
import { Markdown } from "./markdown.tsx";

const NOTE_CLAMP = 600;

function Stepper({ gate }: { gate: Gate }): VNode {
  return (
    <ol class="stepper" aria-label="Phases">
      {stepper(gate).map(({ name, state, current }) => (
        <li key={name} data-state={state} aria-current={current ? "step" : undefined}>
          {name} <span class={current ? "state" : "unseen"}>{state}</span>
        </li>
      ))}
    </ol>
  );
}

function BlockView({ block }: { block: Block }): VNode {
  if (block.kind === "fold") {
    return (
      <Fold label={block.label}>
        {block.steps.map((step, index) => <StepView key={index} step={step} />)}
      </Fold>
    );
  }
  if (!("label" in block)) {
    return (
      <div data-kind={block.kind}>
        {block.gate && <Stepper gate={block.gate} />}
        <Markdown text={block.text} />
      </div>
    );
  }
  if ("outcome" in block) return <AskedView block={block} />;
  if (block.kind === "compaction") {
    return (
      <Fold label={block.label} kind="divider">
        <Markdown text={block.text || "This agent keeps its summary to itself."} />
      </Fold>
    );
  }
  return (
    <div class={`note ${block.kind}`}>
      <p class="label">{block.label}</p>
      {block.kind === "afterword"
        ? <Markdown text={block.text} />
        : <Clamped text={block.text} max={NOTE_CLAMP} noun="message" />}
    </div>
  );
}

/** The parts of a turn, in source order. */
export function Blocks({ blocks }: { blocks: Block[] }): VNode | null {
  if (!blocks.length) return null;
  return (
    <div class="blocks">
      {blocks.map((block, index) => <BlockView key={index} block={block} />)}
    </div>
  );
}
