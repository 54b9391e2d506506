// The records that a turn stores. src/store/schema.ts publishes them as JSON Schema.

import { fingerprint } from "../base/fingerprint.ts";
import type { Action, Reason, Repair, Result, Touch, Warning } from "../card/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { HostExemption, StopEvent } from "./event.ts";

/** How long a repair may go unanswered before it counts as orphaned. */
export const ORPHAN_MS = 5 * 60_000;

/** Why a turn gets no repair request, whatever the settings and the session's history. */
export type TurnExemption = HostExemption | "sent-back" | "background-work";

/** Why a repair that was due was not asked for. */
export type Exemption =
  | TurnExemption
  | "repair-off"
  | "headless"
  | "maybe-headless"
  | "already-asked"
  | "no-compliance";

/** Why a repair request brought no card. */
export type RepairEnding =
  | "new-content"
  | "unusable-answer"
  | "orphaned"
  | "moved-on"
  | "interrupted"
  | "host-error"
  | "ended"
  | "cannot-mark";

/** Why a decision came out as it did. */
type DecisionReason =
  | Reason
  | Exemption
  | RepairEnding
  | "no-text"
  | "hook-error"
  | `${typeof ANSWER_PREFIX}${string}`;

/** One line of `decisions.jsonl`. It holds no text of prompt, reply or card. */
export interface Decision {
  v: 1;
  /** A later line with the same id supersedes this one. */
  id: string;
  /** ISO 8601. */
  ts: string;
  host: HostId;
  session: string;
  turn: string;
  outcome: "in_flight" | "applied" | "skipped" | "cancelled" | "failed" | "capped";
  reason: DecisionReason;
  /** The repair that was due, asked for or not. */
  repair: Repair | null;
  /** Whether the agent was asked for it. */
  asked: boolean;
  action: Action["id"] | null;
  touches: Touch[];
  warnings: Warning[];
  /** The length of the reply. */
  inputChars: number;
  /** What Plain Speak added to the agent's context for this turn. */
  injectedChars: number;
  /** SHA-256 of the directive and the reply. */
  promptHash: string | null;
  model: string | null;
  tokensIn: number;
  tokensOut: number;
  costUsd: number;
  durationMs: number;
  dryRun: boolean;
  /** An error message. It never quotes a reply. */
  error: string | null;
}

/** One line of `output/HOST/SESSION.jsonl`: a final reply and its card. */
export interface OutputRecord extends Result {
  v: 1;
  /** The decision's id. A later line with the same id supersedes this one. */
  id: string;
  /** ISO 8601. */
  ts: string;
  host: HostId;
  session: string;
  turn: string;
  cwd: string | null;
  transcript: string | null;
  /** A repair is in flight. */
  pending: boolean;
  /** What the agent sent with a repair besides the card, or in later messages than its card. */
  repairReply?: string;
  /** When an outside model wrote the card. `ts` stays the time of the turn. */
  rewrittenAt?: string;
}

/** Identifies a stop. Two stops have the same key only if they are for the same message. */
export function stopKey(
  turn: string,
  { messageId, sentBack, reply }: Pick<StopEvent, "messageId" | "sentBack" | "reply">,
): string {
  return fingerprint(`${turn} ${messageId ?? `${sentBack} ${reply}`}`);
}

/** The id of a stop's record. A stop that is repeated after a crash replaces its own lines. */
export function recordId(
  { host, session }: Pick<Decision, "host" | "session">,
  key: string,
): string {
  return `${fingerprint(`${host} ${session}`)}-${key}`;
}

/** Builds the record of a reply. */
export function newRecord(
  origin: Pick<OutputRecord, "id" | "ts" | "host" | "session" | "turn" | "cwd" | "transcript">,
  { result, repairReply }: { result: Result; repairReply: string },
): OutputRecord {
  const { id, ts, host, session, turn, cwd, transcript } = origin;
  const head = { v: 1, id, ts, host, session, turn, cwd, transcript, pending: false } as const;
  return { ...head, ...result, ...repairReply && { repairReply } };
}

/** The prefix of `reason` on a log line about the user's answer, rather than about a reply. */
export const ANSWER_PREFIX = "answer:";

/** What became of the answer that a line is about, or `null` if it is about a reply. */
export function answerOutcome({ reason }: Pick<Decision, "reason">): string | null {
  return reason?.startsWith(ANSWER_PREFIX) ? reason.slice(ANSWER_PREFIX.length) : null;
}

/** A decision with nothing to report but the given fields. */
export function newDecision(
  fields:
    & Pick<Decision, "id" | "ts" | "host" | "session" | "turn" | "outcome" | "reason">
    & Partial<Decision>,
): Decision {
  const { id, ts, host, session, turn, outcome, reason } = fields;
  const empty: Decision = {
    v: 1,
    id,
    ts,
    host,
    session,
    turn,
    outcome,
    reason,
    repair: null,
    asked: false,
    action: null,
    touches: [],
    warnings: [],
    inputChars: 0,
    injectedChars: 0,
    promptHash: null,
    model: null,
    tokensIn: 0,
    tokensOut: 0,
    costUsd: 0,
    durationMs: 0,
    dryRun: false,
    error: null,
  };
  return { ...empty, ...fields };
}

/** Whether `plain-speak demo` created a session. Such a session has no agent. */
export function isDemoSession(session: string): boolean {
  return session.startsWith("demo-");
}
