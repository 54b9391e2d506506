// What the records say once the agent has replied to our request.

import type { Result } from "../card/types.ts";
import { closeRepair } from "./close.ts";
import type { Repaired } from "./join.ts";
import type { Decision } from "./records.ts";
import type { Entry, Pending } from "./state.ts";

/** The fields of a decision that follow from the card rules. */
export function findings(
  result: Result,
): Pick<Decision, "outcome" | "reason" | "action" | "touches" | "warnings"> {
  const { outcome, reason, card, touches, warnings } = result;
  return { outcome, reason, action: card?.action?.id ?? null, touches, warnings };
}

const ENDINGS = {
  declined: { outcome: "skipped", reason: "declined" },
  nothing: { outcome: "failed", reason: "unusable-answer" },
} as const;

/** Ends a repair. With `null`, the agent went on to new work, and the first reply is as it was. */
export function settleRepair(pending: Pending, repaired: Repaired | null, now: number): Entry {
  if (!repaired) {
    return closeRepair(pending, { outcome: pending.record.outcome, reason: "new-content", now });
  }
  const { kind, result, repairReply } = repaired;
  const record = { ...pending.record, ...result, ...repairReply && { repairReply } };
  const found = kind === "card" ? findings(result) : ENDINGS[kind];
  const decision = { ...pending.decision, ...found };
  return closeRepair({ ...pending, record, decision }, { ...found, now });
}
