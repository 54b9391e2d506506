import { type Decision, ORPHAN_MS, type RepairEnding } from "./records.ts";
import type { Entry, Pending } from "./state.ts";

/** Ends a repair that brought no card. The first reply keeps what it had. */
export function closeRepair(
  { decision, record, output }: Pending,
  ending: Pick<Decision, "outcome" | "reason"> & { now: number },
): Entry {
  const { outcome, reason, now } = ending;
  return {
    decision: { ...decision, ts: new Date(now).toISOString(), outcome, reason },
    record: { ...record, pending: false },
    output,
  };
}

/** Whether a repair has gone unanswered for too long. */
export function isOverdue(pending: Pending, now: number): boolean {
  return now - Date.parse(pending.decision.ts) >= ORPHAN_MS;
}

/** Ends a repair that will get no answer: cancelled, unless it had already been orphaned. */
export function abandonRepair(pending: Pending, reason: RepairEnding, now: number): Entry {
  return isOverdue(pending, now)
    ? closeRepair(pending, { outcome: "failed", reason: "orphaned", now })
    : closeRepair(pending, { outcome: "cancelled", reason, now });
}
