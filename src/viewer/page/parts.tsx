import { type ComponentChild, Fragment, type VNode } from "preact";
import type { Gate } from "../../card/types.ts";
import { directionOf } from "../../render/direction.ts";
import type { CardPart, Part } from "../../render/layout.ts";
import { stepper } from "../../render/words.ts";
import type { AskedBlock } from "../../session/turns/view_types.ts";
import { CardView } from "./card.tsx";
import { Clamped } from "./clamped.tsx";
import { Fold, StepView } from "./fold.tsx";
import { Markdown, Text } from "./markdown.tsx";

/** A question or a plan from one of the agent's tools, with the user's answer. */
function AskedView({ block }: { block: AskedBlock }): VNode {
  const { kind, label, text, outcome, words } = block;
  return (
    <div class="asked" data-kind={kind} dir={directionOf(text)}>
      <p class="label">{label}</p>
      <Markdown text={text} />
      {outcome && (
        <div class="outcome">
          <strong>{outcome}</strong>
          {words && <Text as="div" text={words} />}
        </div>
      )}
    </div>
  );
}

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

function PartView({ part }: { part: Exclude<Part, CardPart> }): VNode {
  switch (part.type) {
    case "reply":
      return (
        <div data-kind={part.kind}>
          {part.gate && <Stepper gate={part.gate} />}
          <Markdown text={part.text} />
        </div>
      );
    case "steps":
      return (
        <Fold label={part.label}>
          {part.steps.map((step, index) => <StepView key={index} step={step} />)}
        </Fold>
      );
    case "asked":
      return <AskedView block={part} />;
    case "note":
      return (
        <div class={`note ${part.kind}`}>
          <p class="label">{part.label}</p>
          {part.isMarkdown
            ? <Markdown text={part.text} />
            : <Clamped text={part.text} max={NOTE_CLAMP} noun="message" />}
        </div>
      );
    case "summary":
      return (
        <Fold label={part.label} kind="divider">
          <Markdown text={part.text || "This agent does not share its summary."} />
        </Fold>
      );
    case "remark":
      return <p class="aside">{part.text}</p>;
  }
}

interface PartsProps {
  parts: Part[];
  /** Drawn in place of the card's questions. */
  questions: ComponentChild;
}

/** The parts of a turn. Keys count within each type, so a fold stays open when a card arrives. */
export function Parts({ parts, questions }: PartsProps): VNode {
  const counts = new Map<string, number>();
  const nodes = parts.map((part) => {
    counts.set(part.type, (counts.get(part.type) ?? 0) + 1);
    return (
      <Fragment key={`${part.type} ${counts.get(part.type)}`}>
        {part.type === "card"
          ? (
            <>
              <CardView sections={part.sections} />
              {questions}
            </>
          )
          : (
            <div class="part">
              <PartView part={part} />
            </div>
          )}
      </Fragment>
    );
  });
  return <>{nodes}{!counts.has("card") && questions}</>;
}
