// What the alerts keep in the state folder. None of it is a card's text.

import { openPrivate, readJson, remove, unlessMissing, writeJson } from "../base/files.ts";

/** Held by the background process for as long as it runs. */
export function processLock(root: string): string {
  return `${root}/locks/alerts`;
}

/** An uninstall leaves this beside the launcher, since an open session may still call its hooks. */
export function uninstalledFile(data: string): string {
  return `${data}/uninstalled`;
}

/** Ends the process of an installed program, and keeps it from starting until the next install. */
export function endAlerts(data: string): void {
  unlessMissing(() => Deno.writeTextFileSync(uninstalledFile(data), ""), null);
}

/** One of the alerts' own files. */
export function alertsFile(root: string, name: "desktop" | "told" | "unsent" | "buttons"): string {
  return `${root}/alerts/${name}.json`;
}

/** Whether the background process runs. */
export function isAlerting(root: string): boolean {
  using lock = openPrivate(processLock(root), { read: true, write: true });
  return !lock.tryLockSync(false);
}

/** A part of the alerts that can fail by itself. */
export type Channel = "desktop" | "phone" | "buttons";

/** Why a channel's last try failed. The cause quotes no address and no card. */
interface Trouble {
  cause: string;
  at: number;
}

function troubleFile(root: string, channel: Channel): string {
  return `${root}/alerts/${channel}-trouble.json`;
}

/** Leaves `doctor` the cause of a failure, or with `null` takes it back. */
export function noteTrouble(root: string, channel: Channel, cause: string | null): void {
  try {
    if (cause) writeJson(troubleFile(root, channel), { cause, at: Date.now() });
    else remove(troubleFile(root, channel));
  } catch {
    // `doctor` finds a full disk for itself.
  }
}

/** What went wrong on a channel's last try, if anything. */
export function readTrouble(root: string, channel: Channel): Trouble | null {
  return readJson<Trouble>(troubleFile(root, channel));
}
