// The files through which an answer reaches our plugin inside a host. Plugins bundle this file, so
// it must not use Deno.
//
// 1. Each window that shows a session keeps a marker file in `listening/`.
// 2. The sender writes a message file in `outbox/`.
// 3. A window writes a claim file. If there is no other claim and the message still exists, the
//    window takes the message and deletes its file. Otherwise the window deletes its claim.
// 4. The sender withdraws a message by deleting it, and then looks for claims. With none, no window
//    can have the message.
// 5. The window writes the outcome into its claim, which holds none of the user's text. The claim
//    stays for a day, so the outcome is known even if the sender was killed.
//
// Renaming the message would not be enough. On Windows, two simultaneous renames of one file can
// both succeed, and so can a rename and a delete.

import { safeName, type SessionKey } from "../../../store/layout.ts";
import type { DeliveryFailure, DeliveryOutcome, OutgoingAnswer } from "../../delivery.ts";

/** How long a message stays valid. The receiver checks this too, since a sender can be killed. */
export const MESSAGE_LIFETIME_MS = 4000;

/** What a window's marker file holds. */
export interface Marker {
  /** Why the window would refuse a prompt now, where the inbox cannot tell. */
  promptRefusal?: DeliveryFailure;
}

/** An answer in the outbox. */
export interface OutboxMessage extends Pick<OutgoingAnswer, "response" | "turn"> {
  /** The host's id for the dialog that it answers, or `null` for a prompt. */
  dialog: string | null;
  /** When it was written, in epoch milliseconds. */
  at: number;
}

/** What a claim file holds. It has no outcome until the host has responded. */
export interface OutboxResult {
  outcome?: DeliveryOutcome;
}

/** The ending of a message's file name. */
export const WAITING = ".message";

const CLAIM = ".taken";

/** A window's claim on a message. `message` is the message's name or path, without its ending. */
export function claimFile(message: string, windowId: string): string {
  return `${message}.${windowId}${CLAIM}`;
}

/** The claims on one message, among the file names in the outbox. */
export function claimsOn(message: string, names: string[]): string[] {
  return names.filter((name) => name.startsWith(`${message}.`) && name.endsWith(CLAIM));
}

/**
 * The outbox is in the data folder, because the records can be moved into a project. A process
 * that can write here could also replace the hooks.
 */
export function outboxFolder(dataFolder: string): string {
  return `${dataFolder}/outbox`;
}

/** The folder of the windows' marker files. */
export function listeningFolder(dataFolder: string): string {
  return `${dataFolder}/listening`;
}

/** How the names of a session's messages and markers begin. A message or window id follows. */
export function sessionPrefix({ host, session }: SessionKey): string {
  return `${host}.${safeName(session)}.`;
}

/** A named pipe that wakes a window which cannot watch the outbox. */
export function wakeupPipe(dataFolder: string, windowId: string): string {
  return `${listeningFolder(dataFolder)}/${windowId}.pipe`;
}

/** Whether a message is too old to act on. The clock may have been set forward or back. */
export function isExpired({ at }: Pick<OutboxMessage, "at">, now: number): boolean {
  return !(Math.abs(now - at) < MESSAGE_LIFETIME_MS);
}
