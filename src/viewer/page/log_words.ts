import { type Refusal, REFUSALS } from "../../answer/refusal.ts";
import { LADDER } from "../../card/ladder.ts";
import type { Touch, Warning } from "../../card/types.ts";
import { answerOutcome, type Decision } from "../../turn/records.ts";

const OUTCOMES: Readonly<Record<Decision["outcome"], string>> = {
  in_flight: "Asking for a card",
  applied: "Card shown",
  skipped: "No card",
  cancelled: "Stopped waiting for a card",
  failed: "No card was written",
  capped: "Stopped asking",
};

const REASONS: Readonly<Record<string, string>> = {
  marked: "The agent wrote it.",
  unmarked: "The agent wrote it, but left out the line that marks a card.",
  repaired: "The agent wrote it after being asked once.",
  rewritten: "An outside model wrote it.",
  empty: "The reply was empty.",
  declined: "The agent left it off on purpose.",
  "gate-no-card": "A pipeline report does not need a card.",
  "skip-phrase": "The reply holds one of your skip phrases.",
  short: "The reply is short enough as it is.",
  "terminal-signal": "The reply only says that the agent is waiting.",
  "invalid-card": "The agent's card was incomplete.",
  "no-card": "The agent did not write a card.",
  "too-large": "The reply was too large to read.",
  "no-text": "The reply's text was not available.",
  "new-content": "The agent went on with new work.",
  "unusable-answer": "The agent was asked for a card, but its reply had none.",
  orphaned: "The agent was asked for a card, but did not reply.",
  "moved-on": "You sent a new message first.",
  interrupted: "The agent was interrupted.",
  "no-compliance": "The agent was asked several times in a row, and wrote no card.",
  "repair-off": "Asking for missing cards is switched off.",
  headless: "A script ran this session, so the agent was not asked.",
  "maybe-headless": "A script may have run this session, so the agent was not asked.",
  "already-asked": "The agent had been asked once in this turn.",
  "sent-back": "Another hook had already told the agent to keep working.",
  "background-work": "Background work had just begun, so the agent was not asked.",
  plan: "The agent was waiting on a plan, so it was not asked.",
  "token-limit": "The reply was cut off.",
  "answer-would-be-hidden": "A card sent afterwards would have hidden the answer.",
  "host-cannot-ask": "This agent cannot be asked for a card after this kind of turn.",
  "host-error": "The agent stopped with an error.",
  ended: "The session ended first.",
  "cannot-mark": "The records could not be written, so the agent was not asked.",
  "hook-error": "Plain Speak could not run. To find out why, run: plain-speak doctor",
};

const NOTES: Readonly<Record<Touch | Warning, string>> = {
  "gate-approval": "Left out a routine pipeline approval",
  "action-raised": "Changed the action to match what the card asks",
  "action-cleared": "Removed “Answer questions”, as there were none",
  closer: "Left out a closing “Anything else?”",
  jargon: "The agent used jargon",
  links: "Copied links from the reply",
  "gate-glyphs": "Added the pipeline's status symbols",
  "latest-length": "Latest is too long or too short",
  "tldr-length": "TLDR is too long or too short",
  "tldr-formatted": "TLDR has formatting",
  "latest-procedural": "Latest does not say what the goal is",
  "section-missing": "A section is missing",
};

/** A decision in everyday words. An unknown reason is shown as it was logged. */
export function describe(decision: Decision): { title: string; why: string; notes: string[] } {
  const { outcome, reason, action, touches = [], warnings = [], costUsd, dryRun, error } = decision;
  const answer = answerOutcome(decision);
  if (answer === "sent") return { title: "Answer sent", why: "The agent received it.", notes: [] };
  if (answer) {
    return {
      title: answer === "unconfirmed" ? "Answer not confirmed" : "Answer not delivered",
      why: REFUSALS[answer as Refusal],
      notes: [],
    };
  }
  const label = LADDER.find(({ id }) => id === action)?.label;
  const unwritten = reason === "rewritten" && outcome !== "applied";
  return {
    title: OUTCOMES[outcome] + (dryRun ? " (dry run)" : ""),
    why: unwritten
      ? "The outside model did not write a card."
      : REASONS[reason] ?? `Reason: ${reason}.`,
    notes: [
      label && `Action: ${label}`,
      ...[...touches, ...warnings].map((name) => NOTES[name]),
      costUsd > 0 && `Cost: $${costUsd.toFixed(4)}`,
      error,
    ].filter((note) => typeof note === "string"),
  };
}
