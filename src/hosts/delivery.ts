import type { Env } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";

/** What a host says became of an answer. After any but `sent` and `unconfirmed`, it never arrives. */
export type Receipt =
  | "sent"
  | "switched-off"
  | "closed"
  | "not-listening"
  | "dialog"
  | "moved-on"
  | "busy"
  | "not-taken"
  | "host-error"
  | "unconfirmed";

/** Why a host has not taken an answer, or would not. */
export type Hindrance = Exclude<Receipt, "sent">;

/** The session that an answer is for. */
export interface Recipient extends SessionKey {
  /** The host's own folder, as the session's hooks saw it. */
  profile: string | null;
}

/** An answer on its way. */
export interface Parcel {
  text: string;
  /** The host's id for the session's latest turn. If it has begun another, the answer is stale. */
  turn: string | null;
  /** Looks again at whether the answer may be sent. */
  isStillDue(): Promise<boolean>;
}

/** How one host takes an answer. A host that can has a `delivery.ts`, which exports it as `delivery`. */
export interface Delivery {
  /** Why this session cannot be reached now, if that can be told without trying. */
  check(env: Env, to: Recipient): Promise<Hindrance | null> | Hindrance | null;
  /** The first version of the host on which this is known to work, if older ones are known not to. */
  since?: string;
  /** What on this machine keeps every session from being answered, as a clause. */
  diagnose?(env: Env): string | null;
  /** Hands an answer over, or withdraws it. Once it has returned, nothing is left waiting. */
  deliver(env: Env, to: Recipient, parcel: Parcel): Promise<Receipt>;
}
