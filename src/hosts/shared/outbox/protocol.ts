// The files through which an answer reaches our plugin inside a host. Plugins bundle this file, so
// it must not use Deno.
//
// 1. Each window that shows a session keeps a marker file in `listening/`.
// 2. The sender writes a message file in `outbox/`.
// 3. A window takes the message by renaming it, or the sender withdraws it by deleting it. Only one
//    of the two can succeed.
// 4. The window replaces the taken message with the outcome, which holds none of the user's text.
//    That file stays for a day, so the outcome is known even if the sender was killed.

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

/** What a taken message is replaced with. It has no outcome until the host has responded. */
export interface OutboxResult {
  outcome?: DeliveryOutcome;
}

/** The endings of a message's file name before and after a window takes it. */
export const [WAITING, TAKEN] = [".message", ".taken"];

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
