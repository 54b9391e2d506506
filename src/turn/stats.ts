import { answerOutcome, type Decision } from "./records.ts";

/** How well cards are working. */
export interface Stats {
  /** Final replies seen. */
  turns: number;
  /** Those that ended up with a card. */
  cards: number;
  cardRate: number;
  /** Repairs asked for, and those that brought a card. */
  repairs: number;
  repaired: number;
  repairRate: number;
  /** Cards by action id; `none` for no action. */
  actions: Record<string, number>;
  injectedChars: number;
}

/** Sums up the hooks' decisions, one per id. Answers, rewrites and failed hook runs are no turns. */
export function statsOf(decisions: Decision[]): Stats {
  const turns = decisions.filter(({ reason }) => reason !== "hook-error" && reason !== "rewritten")
    .filter((decision) => !answerOutcome(decision));
  const cards = turns.filter(({ outcome, action }) => outcome === "applied" || action);
  const repairs = turns.filter(({ asked }) => asked);
  const actions: Record<string, number> = {};
  for (const { action } of cards) actions[action ?? "none"] = (actions[action ?? "none"] ?? 0) + 1;
  return {
    turns: turns.length,
    cards: cards.length,
    cardRate: turns.length && cards.length / turns.length,
    repairs: repairs.length,
    repaired: repairs.filter(({ reason }) => reason === "repaired").length,
    repairRate: turns.length && repairs.length / turns.length,
    actions,
    injectedChars: turns.reduce((sum, { injectedChars }) => sum + injectedChars, 0),
  };
}
