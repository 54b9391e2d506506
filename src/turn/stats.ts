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

/** Counts one decision. Answers, rewrites and failed hook runs are not turns. */
export function addToStats(stats: Stats, decision: Decision): void {
  const { outcome, reason, action, asked } = decision;
  if (reason === "hook-error" || reason === "rewritten" || answerOutcome(decision)) return;
  stats.turns++;
  stats.injectedChars += decision.injectedChars;
  if (asked) stats.repairs++;
  if (asked && reason === "repaired") stats.repaired++;
  if (outcome === "applied" || action) {
    stats.cards++;
    stats.actions[action ?? "none"] = (stats.actions[action ?? "none"] ?? 0) + 1;
  }
  stats.cardRate = stats.cards / stats.turns;
  stats.repairRate = stats.repairs / stats.turns;
}

/** Sums up some decisions, of which there must be one for each id. */
export function statsOf(decisions: Iterable<Decision>): Stats {
  const stats: Stats = {
    turns: 0,
    cards: 0,
    cardRate: 0,
    repairs: 0,
    repaired: 0,
    repairRate: 0,
    actions: {},
    injectedChars: 0,
  };
  for (const decision of decisions) addToStats(stats, decision);
  return stats;
}
