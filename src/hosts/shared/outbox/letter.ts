// The files by which an answer reaches our code inside a host. No Deno here: that code reads them.
//
// The sender withdraws a letter by deleting it, and the host takes it by renaming it. Only one of
// the two can succeed, so both know who has it.

import { dataDir, type Env } from "../../../config/paths.ts";
import { safeName, type SessionKey } from "../../../store/layout.ts";
import type { DeliveryOutcome } from "../../delivery.ts";

/** How long a letter may be taken for. The host checks this too, since a sender can be killed. */
export const LETTER_LIFE_MS = 4000;

/** An answer in the outbox. */
export interface Letter {
  id: string;
  text: string;
  turn: string | null;
  /** When it was written, in epoch milliseconds. */
  at: number;
}

/** What the host writes back. */
export interface LetterReceipt {
  id: string;
  receipt: DeliveryOutcome;
}

/** One session's files. */
export interface Mailbox {
  /** Exists while our code in the host looks for letters. It may hold the name of a bell. */
  listening: string;
  letter: string;
  taken: string;
  reply: string;
}

/**
 * The outbox is beside the program, and never follows the records into a project: whatever can
 * write here could as well replace the hooks.
 */
export function mailboxOf(env: Env, { host, session }: SessionKey): Mailbox {
  const name = `${host}.${safeName(session)}`;
  const base = `${dataDir(env)}/outbox/${name}`;
  return {
    listening: `${dataDir(env)}/listening/${name}`,
    letter: `${base}.letter`,
    taken: `${base}.taken`,
    reply: `${base}.reply`,
  };
}

/** A named pipe that wakes a host which cannot watch the outbox. */
export function bellPath(env: Env, name: string): string {
  return `${dataDir(env)}/listening/${safeName(name)}.bell`;
}

/** Whether a letter is too old to act on, by a clock that may have been set either way. */
export function isExpired({ at }: Pick<Letter, "at">, now: number): boolean {
  return !(Math.abs(now - at) < LETTER_LIFE_MS);
}
