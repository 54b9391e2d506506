import type { Card, Gate, Reason } from "../../card/types.ts";
import type { Step, TurnEnd } from "../../transcript/model.ts";

/** Text from the agent that stays visible. */
export interface TextBlock {
  /** `answer` is the final answer, which the card summarises. `prose` came before it. */
  kind: "answer" | "prose";
  /** Markdown, without markers or card. */
  text: string;
  /** Set when the text is a gate report. */
  gate: Gate | null;
}

/** A step that can be folded away. */
export type FoldedStep = Extract<Step, { kind: "text" | "tool" | "thinking" }>;

/** Consecutive steps that are folded into one line. */
export interface FoldBlock {
  /** The type of block. */
  kind: "fold";
  /** The line, as in "Used 7 tools". */
  label: string;
  /** Every step, in source order. */
  steps: FoldedStep[];
}

/** Something that happened beside the reply. */
export interface NoteBlock {
  /**
   * `steer` is the user speaking mid-turn, `compaction` holds the summary, `error` is what ended
   * the turn, `afterword` is what the agent said when asked for its card, and `system` appears only
   * when system messages are asked for.
   */
  kind: "steer" | "compaction" | "error" | "afterword" | "system";
  /** Its heading, such as "You added". */
  label: string;
  /** The text as written. It is markdown for an `afterword` or a `compaction`. */
  text: string;
}

/** A question or a plan from one of the agent's tools, with the user's response. */
export interface AskedBlock {
  /** The type of block. */
  kind: "question" | "plan";
  /** Its heading, such as "The agent asked". */
  label: string;
  /** Markdown: the plan, or the question and its options, with the chosen ones ticked. */
  text: string;
  /** The result, such as "Approved" or "Sent back". */
  outcome: string;
  /** The user's answer or feedback, as typed. */
  words: string;
  /** Whether the turn is waiting for the answer. */
  waiting: boolean;
}

/** One part of a folded turn. */
export type Block = TextBlock | FoldBlock | NoteBlock | AskedBlock;

/** How a turn folds. All but `system` are the settings of the same name. */
export interface FoldOptions {
  /** Keep real prose between tool calls in view. Default `true`. */
  promoteProse?: boolean;
  /** Fold what precedes a final marker. Default `false`. */
  finalMarker?: boolean;
  /** Show a pipeline's gate reports alone. Default `false`. */
  devPipeline?: boolean;
  /** Show host notices, hook feedback and the repair exchange. Default `false`. */
  system?: boolean;
}

/** The two sides of a reply. */
export type Side = "card" | "original";

/** A turn as every viewer shows it. */
export interface TurnView {
  /** The turn's id. */
  id: string;
  /** When it started, in ISO 8601. */
  ts: string | null;
  /** What the user asked, or `""` if that is unknown or the host started the turn. */
  prompt: string;
  /** How it ended. */
  end: TurnEnd;
  /** What happened, in source order. */
  blocks: Block[];
  /** The card, after its automatic corrections. */
  card: Card | null;
  /** The card's notes, as markdown. Show them with the card. */
  notes: string[];
  /** How the card was found or why there is none; `null` without a final reply. */
  reason: Reason | null;
  /** The side to show first. */
  openOn: Side;
  /** The id of the turn's stored record and decision. */
  record: string | null;
}
