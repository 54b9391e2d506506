import { type Refusal, REFUSALS } from "../../answer/refusal.ts";
import { LADDER } from "../../card/ladder.ts";
import type { Touch, Warning } from "../../card/types.ts";
import { answerOutcome, type Decision } from "../../turn/records.ts";

const OUTCOMES: Readonly<Record<Decision["outcome"], string>> = {
  in_flight: "Asking for a card",
  applied: "Card shown",
  skipped: "No card",
  cancelled: "Request dropped",
  failed: "No card came",
  capped: "Stopped asking",
};

const REASONS: Readonly<Record<string, string>> = {
  marked: "The agent wrote it.",
  unmarked: "The agent wrote it, without the marker line.",
  repaired: "The agent wrote it after one request.",
  rewritten: "An outside model wrote it.",
  empty: "The reply was empty.",
  declined: "The agent left it off on purpose.",
  "gate-no-card": "A pipeline report needs none.",
  "skip-phrase": "The reply holds one of your skip phrases.",
  short: "The reply is short enough as it is.",
  "terminal-signal": "The reply only says that the agent is waiting.",
  "invalid-card": "The agent's card was incomplete.",
  "no-card": "The agent wrote none.",
  "too-large": "The reply was too large to read.",
  "no-text": "The reply's text was not available.",
  "new-content": "The agent went on with new work.",
  "unusable-answer": "The agent's answer held no card.",
  orphaned: "The agent never answered.",
  "moved-on": "You sent a new message first.",
  interrupted: "The agent was interrupted.",
  "no-compliance": "Several requests in a row brought no card.",
  "repair-off": "Asking for missing cards is switched off.",
  headless: "A script ran this session, so the agent was not asked.",
  "maybe-headless": "A script may have run this session, so the agent was not asked.",
  "already-asked": "The agent had been asked once in this turn.",
  "sent-back": "Another hook had already sent the agent back.",
  "background-work": "Background work had just begun, so the agent was not asked.",
  plan: "The agent was waiting on a plan, so it was not asked.",
  "token-limit": "The reply was cut off.",
  "answer-would-be-hidden": "A card sent afterwards would have hidden the answer.",
  "host-cannot-ask": "This agent cannot be asked on such a turn.",
  "host-error": "The agent stopped with an error.",
  ended: "The session ended first.",
  "cannot-mark": "The records could not be written, so the agent was not asked.",
  "hook-error": "Plain Speak could not run. Try: plain-speak doctor",
};

const NOTES: Readonly<Record<Touch | Warning, string>> = {
  "gate-approval": "Dropped a routine approval",
  "action-raised": "Raised the action to match the card",
  "action-cleared": "Cleared an action that had no question",
  closer: "Left out a closing “Anything else?”",
  jargon: "The agent used jargon",
  links: "Carried links over from the reply",
  "gate-glyphs": "Added the pipeline's signs",
  "latest-length": "Latest is too long or too short",
  "tldr-length": "TLDR is too long or too short",
  "tldr-formatted": "TLDR has formatting",
  "latest-procedural": "Latest names no goal",
  "section-missing": "A section is missing",
};

/** A decision in everyday words. A reason that has none is given as it was logged. */
export function describe(decision: Decision): { title: string; why: string; notes: string[] } {
  const { outcome, reason, action, touches = [], warnings = [], costUsd, dryRun, error } = decision;
  const answer = answerOutcome(decision);
  if (answer === "sent") return { title: "Answer sent", why: "The agent took it.", notes: [] };
  if (answer) return { title: "Answer not taken", why: REFUSALS[answer as Refusal], notes: [] };
  const label = LADDER.find(({ id }) => id === action)?.label;
  const unwritten = reason === "rewritten" && outcome !== "applied";
  return {
    title: OUTCOMES[outcome] + (dryRun ? " (dry run)" : ""),
    why: unwritten ? "The outside model wrote none." : REASONS[reason] ?? `Reason: ${reason}.`,
    notes: [
      label && `Action: ${label}`,
      ...[...touches, ...warnings].map((name) => NOTES[name]),
      costUsd > 0 && `Cost: $${costUsd.toFixed(4)}`,
      error,
    ].filter((note) => typeof note === "string"),
  };
}
