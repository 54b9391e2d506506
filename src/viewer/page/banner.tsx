import type { VNode } from "preact";
import { rowLabel } from "../../render/words.ts";
import type { AskedBlock, TurnView } from "../../session/turns/view_types.ts";
import { isAtDialog } from "../../session/status.ts";
import type { Row } from "../../session/types.ts";
import { toneOf } from "./inbox_row.tsx";
import { AskedView } from "./parts.tsx";
import { StepView } from "./fold.tsx";
import { Text } from "./markdown.tsx";

/** The questions or the plan that a session is held for. The banner shows them, not the turn. */
export function heldFor({ status }: Row, turn: TurnView | undefined): AskedBlock[] {
  if (!turn || !isAtDialog(status)) return [];
  return turn.blocks.filter((block) => "waiting" in block).filter(({ waiting }) => waiting);
}

/** Says what a session is doing or held by, with the questions, plan or calls that it waits on. */
export function Banner(
  { row, turn }: { row: Row; turn: TurnView | undefined },
): VNode | null {
  const { status, summary } = row;
  if (status === "replied" || status === "finished") return null;
  const last = turn?.blocks.at(-1);
  const waitingOn = isAtDialog(status) && last?.kind === "fold"
    ? last.steps.filter((step) => step.kind === "tool" && step.result === null)
    : [];
  return (
    <div class="banner" data-tone={toneOf(row)}>
      <p>
        <strong>{rowLabel(row).label}.</strong> <Text text={summary} />
      </p>
      {heldFor(row, turn).map((block, index) => <AskedView key={index} block={block} />)}
      {waitingOn.map((step, index) => <StepView key={index} step={step} />)}
    </div>
  );
}
