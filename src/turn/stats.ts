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
export function statsOf(decisions: Iterable<Decision>): Stats {
  let [turns, cards, repairs, repaired, injectedChars] = [0, 0, 0, 0, 0];
  const actions: Record<string, number> = {};
  for (const decision of decisions) {
    const { outcome, reason, action, asked } = decision;
    if (reason === "hook-error" || reason === "rewritten" || answerOutcome(decision)) continue;
    turns++;
    injectedChars += decision.injectedChars;
    if (asked) repairs++;
    if (asked && reason === "repaired") repaired++;
    if (outcome !== "applied" && !action) continue;
    cards++;
    actions[action ?? "none"] = (actions[action ?? "none"] ?? 0) + 1;
  }
  const [cardRate, repairRate] = [turns && cards / turns, turns && repairs / turns];
  return { turns, cards, cardRate, repairs, repaired, repairRate, actions, injectedChars };
}
