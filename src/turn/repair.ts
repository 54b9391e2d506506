// Ends a pending repair: with the agent's repair reply, or without one if the turn is cut short.

import type { Result } from "../card/types.ts";
import type { SignalEvent } from "./event.ts";
import type { Repaired } from "./join.ts";
import { type Decision, ORPHAN_MS, type RepairEnding } from "./records.ts";
import {
  type Effects,
  type LogEntry,
  type PendingRepair,
  type PolicyInput,
  unchanged,
} from "./state.ts";

/** The final decision and record of a repair. */
export function closeRepair(
  { decision, record, output }: PendingRepair,
  ending: Pick<Decision, "outcome" | "reason"> & { now: number },
): LogEntry {
  const { outcome, reason, now } = ending;
  return {
    decision: { ...decision, ts: new Date(now).toISOString(), outcome, reason },
    record: { ...record, pending: false },
    output,
  };
}

/** Whether a repair has gone unanswered for too long. */
export function isOverdue(pending: PendingRepair, now: number): boolean {
  return now - Date.parse(pending.decision.ts) >= ORPHAN_MS;
}

/** Ends a repair that will get no reply. It is logged as cancelled, or as orphaned if overdue. */
export function abandonRepair(pending: PendingRepair, reason: RepairEnding, now: number): LogEntry {
  return isOverdue(pending, now)
    ? closeRepair(pending, { outcome: "failed", reason: "orphaned", now })
    : closeRepair(pending, { outcome: "cancelled", reason, now });
}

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

/** Ends a repair with its reply. `null` means that the agent did new work instead. */
export function settleRepair(
  pending: PendingRepair,
  repaired: Repaired | null,
  now: number,
): LogEntry {
  if (!repaired) {
    return closeRepair(pending, { outcome: pending.record.outcome, reason: "new-content", now });
  }
  const { kind, result, repairReply } = repaired;
  const record = { ...pending.record, ...result, ...repairReply && { repairReply } };
  const found = kind === "card" ? findings(result) : ENDINGS[kind];
  const decision = { ...pending.decision, ...found };
  return closeRepair({ ...pending, record, decision }, { ...found, now });
}

/** Whether a signal ends the turn with no stop to follow. */
export function cutsTurnShort({ signal }: SignalEvent): boolean {
  return signal === "interrupted" || signal === "ended" || signal === "error";
}

/** The policy for a signal. A compaction drops the directive, and an interruption ends a repair. */
export function onSignal(event: SignalEvent, input: PolicyInput): Effects {
  const effects = unchanged(input);
  const { state } = effects;
  const { pending, now } = input;
  const { signal } = event;
  if (signal === "compacted") {
    state.directed &&= input.traits.startSurvivesCompaction === true &&
      state.carrier === "start";
    return effects;
  }
  if (cutsTurnShort(event) && state.activity) state.cutShort = event.turn;
  if (pending && (signal === "error" || signal === "interrupted" || signal === "ended")) {
    effects.pending = null;
    effects.entries.push(
      signal === "error"
        ? closeRepair(pending, { outcome: "failed", reason: "host-error", now })
        : abandonRepair(pending, signal, now),
    );
  }
  return effects;
}
