// The interface through which a host takes the user's answer.

import type { Env } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import type { DialogContent } from "../turn/dialog.ts";
import type { AnsweringSetup } from "./shared/answering_setup.ts";

/** The result of handing an answer to a host. Only `sent` and `unconfirmed` answers can arrive. */
export type DeliveryOutcome =
  | "sent"
  | "switched-off"
  | "approvals-off"
  | "closed"
  | "maybe-left"
  | "not-set-up"
  | "not-listening"
  | "in-window"
  | "subagent"
  | "after-esc"
  | "dialog"
  | "moved-on"
  | "changed"
  | "busy"
  | "not-taken"
  | "host-error"
  | "unconfirmed";

/** Why a host did not accept an answer, or would not accept one. */
export type DeliveryFailure = Exclude<DeliveryOutcome, "sent">;

/** The session that an answer is for. */
export interface Recipient extends SessionKey {
  /** The host's own folder, as the session's hooks saw it. */
  profile: string | null;
  /** The host's id for the session's latest turn. */
  turn: string | null;
  transcript: string | null;
}

/** The parts of the inbox's `Request` that a host needs. */
export interface RequestToAnswer extends Omit<DialogContent, "kind" | "edit"> {
  kind: "card" | "stopped" | DialogContent["kind"];
  dialog: { tool: string | null; agent: string | null; hostId: string | null } | null;
}

/** The answer to one question of a dialog. Both fields are empty if it was left unanswered. */
export interface QuestionAnswer {
  /** The `text` of each chosen option. */
  labels: string[];
  words: string;
}

/** What the user says to a request. It has been checked against what the request offers. */
export type UserResponse =
  /** For a `card` or `stopped`. */
  | { kind: "prompt"; text: string }
  /** For a `question`, in the order of its questions. */
  | { kind: "answers"; answers: QuestionAnswer[] }
  /** Allows a `permission` once, or approves a `plan`. */
  | { kind: "allow" }
  /** Denies a `permission`, or sends a `plan` back. `text` may be empty. */
  | { kind: "deny"; text: string };

/** An answer that is being sent. */
export interface OutgoingAnswer {
  /** Unique to this attempt. */
  id: string;
  request: RequestToAnswer;
  response: UserResponse;
  /** The host's id for the session's latest turn. If it has begun another, a prompt is stale. */
  turn: string | null;
  /** Checks again that the request is open and that the user has not cancelled. */
  isStillWanted(): Promise<boolean>;
}

/** How one host takes answers. The host's `delivery.ts` exports it, and answer/route.ts lists it. */
export interface Delivery {
  /** The kinds of request that it can answer. */
  kinds: readonly RequestToAnswer["kind"][];
  /** What `install --answering` must change first, if anything. */
  setup?: AnsweringSetup;
  /** The first version of the host on which this works, if older ones are known not to. */
  since?: string;
  /** A problem on this machine that prevents answering any session, worded as a clause. */
  diagnose?(env: Env): Promise<string | null> | string | null;
  /** Why this request cannot be answered now, if that is known without trying. */
  check(
    env: Env,
    to: Recipient,
    request: RequestToAnswer,
  ): Promise<DeliveryFailure | null> | DeliveryFailure | null;
  /** Delivers an answer or withdraws it. Nothing is left queued when this returns. */
  deliver(env: Env, to: Recipient, outgoing: OutgoingAnswer): Promise<DeliveryOutcome>;
  /**
   * Cleans up after a `deliver` that threw or was killed at any point. Returns `not-taken` if the
   * answer with this id has not arrived and now never will. `startedAt` is in epoch milliseconds.
   */
  withdraw(env: Env, to: Recipient, id: string, startedAt: number): Promise<DeliveryOutcome>;
}
