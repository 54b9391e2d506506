import type { RungId } from "./ladder.ts";
import type { Line } from "./lines.ts";

/** What the reader should do next. */
export interface Action {
  /** A standard action's id, or `custom` for any other wording. */
  id: RungId | "custom";
  /** The standard label, or the custom wording as written. */
  label: string;
  /** What followed the label, or `""`. */
  detail: string;
}

/** One answer to a question. */
export interface Option {
  /** The agent's own label, such as `A` or `2`. */
  key: string;
  /** The option's words and all that is under it, as markdown, without the `(recommended)` tag. */
  text: string;
  /** Whether the agent recommended it. */
  recommended: boolean;
}

/** A question left to the reader. */
export interface Question {
  /** The number that the agent gave it, and by which it is answered. */
  number: number;
  /** The question without its options, as markdown. */
  text: string;
  /** Empty for an open question. */
  options: Option[];
  /** The end of `text`, if the agent wrote it under the options. It is drawn there. */
  after?: string;
}

/** A card. An empty section is `""`, `null` or `[]`. */
export interface Card {
  /** What the user is trying to get done. */
  latest: string;
  /** What was done and what is pending, in a line. */
  tldr: string;
  /** The recommended next step. */
  action: Action | null;
  /** Markdown bullets. */
  response: string;
  /** Open questions and approvals. */
  questions: Question[];
  /**
   * Statements that fit no other field, as markdown. Show them with the card. Every card that the
   * rules return has this list. It is absent only from records written before 0.3.0.
   */
  notes?: string[];
}

/** A phase report of a development pipeline. */
export interface Gate {
  /** Which phase reports. */
  phase: "plan" | "red-team" | "build" | "elegance" | "docs" | "merge";
  /** Green is done, yellow needs the user, red is blocked. */
  status: "green" | "yellow" | "red";
}

/** A deterministic mend that changed the card. Only records of 0.1.0 hold `jargon`. */
export type Touch =
  | "closer"
  | "gate-approval"
  | "action-raised"
  | "action-cleared"
  | "jargon"
  | "links"
  | "gate-glyphs";

/** A flaw of wording. Never a cause for repair. */
export type Warning =
  | "latest-length"
  | "tldr-length"
  | "tldr-formatted"
  | "latest-procedural"
  | "section-missing"
  | "jargon";

/** What the agent would be asked for. */
export type Repair = "missing-card" | "missing-questions";

/** Why a card was applied, or why there is none. */
export type Reason =
  | "marked"
  | "unmarked"
  | "repaired"
  | "rewritten"
  | "empty"
  | "declined"
  | "gate-no-card"
  | "skip-phrase"
  | "short"
  | "terminal-signal"
  | "invalid-card"
  | "no-card"
  | "too-large";

/** What the card rules make of one reply. */
export interface Result {
  /** `applied` when there is a card. */
  outcome: "applied" | "skipped";
  /** How the card was found, or why there is none. */
  reason: Reason;
  /** The reply without its card and marker lines. */
  reply: string;
  /** The mended card. */
  card: Card | null;
  /** The card as the agent wrote it. */
  rawCard: string | null;
  /** The card that a repair replaced, as the agent wrote it. */
  replacedCard?: string;
  /** Set when the reply is a gate report. */
  gate: Gate | null;
  /** The mends that changed something, in the order they ran. */
  touches: Touch[];
  /** Flaws of wording. */
  warnings: Warning[];
  /** The repair that the text alone calls for. */
  repair: Repair | null;
}

/** What the card rules need to know besides the text. */
export interface CardOptions {
  /** Warn of paths, commands and the like on a card. Default `true`. */
  scrubJargon?: boolean;
  /** A reply that contains one of these needs no card. Default none. */
  skipPhrases?: readonly string[];
  /** Green gates advance by themselves. Default `false`. */
  devPipeline?: boolean;
  /** The host reports work that is still running. Default `false`. */
  backgroundWork?: boolean;
}

/** What the mends and the repair rules know of a card's reply. */
export interface ReplyContext {
  /** The reply, without card and markers. */
  reply: readonly Line[];
  /** The text of the card that a repair replaces. */
  replaced?: readonly Line[];
  gate: Gate | null;
  /** The gate is green, and the pipeline goes on without the user. */
  advancing: boolean;
  options: CardOptions;
}
