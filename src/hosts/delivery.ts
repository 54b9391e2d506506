import type { Env } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";

/** The result of handing an answer to a host. Only `sent` and `unconfirmed` answers can arrive. */
export type DeliveryOutcome =
  | "sent"
  | "switched-off"
  | "closed"
  | "maybe-left"
  | "not-listening"
  | "dialog"
  | "moved-on"
  | "busy"
  | "not-taken"
  | "host-error"
  | "unconfirmed";

/** Why a host has not taken an answer, or would not. */
export type DeliveryFailure = Exclude<DeliveryOutcome, "sent">;

/** The session that an answer is for. */
export interface Recipient extends SessionKey {
  /** The host's own folder, as the session's hooks saw it. */
  profile: string | null;
  /** The host's id for the session's latest turn. */
  turn: string | null;
}

/** An answer that is being sent. */
export interface OutgoingAnswer {
  /** Unique to this attempt. */
  id: string;
  text: string;
  /** The host's id for the session's latest turn. If it has begun another, the answer is stale. */
  turn: string | null;
  /** Checks again that the request is open and that the user has not cancelled. */
  isStillWanted(): Promise<boolean>;
}

/** How one host takes an answer. A host that can has a `delivery.ts`, which exports it as `delivery`. */
export interface Delivery {
  /** Why this session cannot be reached now, if that can be told without trying. */
  check(env: Env, to: Recipient): Promise<DeliveryFailure | null> | DeliveryFailure | null;
  /** The first version of the host on which this is known to work, if older ones are known not to. */
  since?: string;
  /** What on this machine keeps every session from being answered, as a clause. */
  diagnose?(env: Env): string | null;
  /** Delivers an answer or withdraws it. Nothing is left queued when this returns. */
  deliver(env: Env, to: Recipient, outgoing: OutgoingAnswer): Promise<DeliveryOutcome>;
  /**
   * Cleans up after a `deliver` that threw or was killed at any point. Returns `not-taken` if the
   * answer with this id has not arrived and now never will.
   */
  withdraw?(env: Env, to: Recipient, id: string): Promise<DeliveryOutcome>;
}
