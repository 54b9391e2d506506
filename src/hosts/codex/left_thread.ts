// After `/new`, a window without the daemon keeps the old thread loaded. A message queued for that
// thread would run without appearing on screen.

import { list, modifiedAt, tryStat } from "../../base/files.ts";
import { platform } from "../../platform/mod.ts";
import type { DeliveryFailure, Recipient } from "../delivery.ts";
import { madeAt } from "./monitor.ts";
import { wasInterrupted } from "./rollout.ts";

/**
 * Checks that a queued prompt would appear on the thread's screen. Returns `closed` if its window has
 * opened another thread since the turn began, and `maybe-left` if we cannot tell which window has.
 */
export async function checkOnScreen(
  codexHome: string,
  { session, turn, transcript }: Recipient,
): Promise<DeliveryFailure | null> {
  // Codex pauses the queue after Esc, until the user's next prompt has run.
  if (wasInterrupted(transcript)) return "after-esc";
  const locks = `${codexHome}/thread-writer-locks`;
  // A subagent's thread has a lock too, but only a window writes this file.
  const shownAt = (id: string): number =>
    modifiedAt(`${codexHome}/tui-thread-reference-capabilities/${id}`) ?? 0;
  const since = Math.max(madeAt(turn) || 0, shownAt(session));
  const shownSince = list(locks).map((name) => name.replace(/\.lock$/, ""))
    .filter((id) => shownAt(id) > since);
  if (!shownSince.length) return null;

  const holders = await platform.lockHolders();
  const windowOf = (id: string): number | undefined =>
    holders.get(tryStat(`${locks}/${id}.lock`)?.ino ?? NaN);
  const window = windowOf(session);
  if (window === undefined) return "maybe-left";
  return shownSince.some((id) => windowOf(id) === window) ? "closed" : null;
}
