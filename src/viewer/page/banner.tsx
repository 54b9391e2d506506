import type { VNode } from "preact";
import { entryLabel } from "../../render/words.ts";
import type { TurnView } from "../../session/turns/view_types.ts";
import type { Entry } from "../../session/types.ts";
import { toneOf } from "./entry_row.tsx";
import { StepView } from "./fold.tsx";

/** Says what a session is doing or held by, with the tool calls that it waits on. */
export function Banner(
  { entry, turn }: { entry: Entry; turn: TurnView | undefined },
): VNode | null {
  const { status, summary } = entry;
  if (status === "replied" || status === "finished") return null;
  const last = turn?.blocks.at(-1);
  const waitingOn = (status === "permission" || status === "question") && last?.kind === "fold"
    ? last.steps.filter((step) => step.kind === "tool" && step.result === null)
    : [];
  return (
    <div class="banner" data-tone={toneOf(entry)}>
      <p>
        <strong>{entryLabel(entry).label}.</strong> {summary}
      </p>
      {waitingOn.map((step, index) => <StepView key={index} step={step} />)}
    </div>
  );
}
