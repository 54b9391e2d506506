// The alerts' files in the state folder. None of them holds a card's text.

import { openPrivate, readJson, remove, unlessMissing, writeJson } from "../base/files.ts";

/** The lock that the background process holds while it runs. */
export function processLock(root: string): string {
  return `${root}/locks/alerts`;
}

/** Whether the background process is running. */
export function isAlerting(root: string): boolean {
  using lock = openPrivate(processLock(root), { read: true, write: true });
  return !lock.tryLockSync(false);
}

/** Marks an uninstalled program. It is needed because an open session may still call its hooks. */
export function uninstalledFile(data: string): string {
  return `${data}/uninstalled`;
}

/** Ends the background process, and keeps it from starting until the next install. */
export function endAlerts(data: string): void {
  unlessMissing(() => Deno.writeTextFileSync(uninstalledFile(data), ""), null);
}

/**
 * - `desktop`: how to reach the user's desktop.
 * - `told`: the ids of the alerts that have been raised.
 * - `unsent`: the ids of those that have not reached the phone yet.
 * - `buttons`: the buttons that are on the phone.
 * - `page`: when the user last used the page.
 */
type AlertsFile = "desktop" | "told" | "unsent" | "buttons" | "page";

/** The path of one of the alerts' files. */
export function alertsFile(root: string, name: AlertsFile): string {
  return `${root}/alerts/${name}.json`;
}

/** A part of the alerts that can fail independently. */
export type Channel = "desktop" | "phone" | "buttons";

/** Why a channel's last attempt failed. The cause quotes no address and no card. */
interface Failure {
  cause: string;
  at: number;
}

function failureFile(root: string, channel: Channel): string {
  return `${root}/alerts/${channel}-trouble.json`;
}

/** Records the cause of a channel's failure for `doctor`. `null` clears it. */
export function recordFailure(root: string, channel: Channel, cause: string | null): void {
  try {
    if (cause) writeJson(failureFile(root, channel), { cause, at: Date.now() });
    else remove(failureFile(root, channel));
  } catch {
    // `doctor` detects a full disk separately.
  }
}

/** Why a channel's last attempt failed, or `null` if it did not. */
export function readFailure(root: string, channel: Channel): Failure | null {
  return readJson<Failure>(failureFile(root, channel));
}
