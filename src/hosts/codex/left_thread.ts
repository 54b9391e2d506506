// A window with no daemon keeps a thread that `/new` has left, and would run its queue unseen.

import { list, modifiedAt, tryStat } from "../../base/files.ts";
import { madeAt } from "./monitor.ts";

/** The process that holds each locked file, by inode. Only Linux tells. */
async function lockHolders(): Promise<Map<number, string>> {
  const table = await Deno.readTextFile("/proc/locks").catch(() => "");
  const locks = table.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) \w+:\w+:(\d+)/gm);
  return new Map([...locks].map(([, pid, inode]) => [Number(inode), pid!]));
}

/** Whether the window that has a thread has put another on its screen since this turn began. */
export async function isLeft(codexHome: string, thread: string, turn: string): Promise<boolean> {
  const holders = await lockHolders();
  const locks = `${codexHome}/thread-writer-locks`;
  const windowOf = (id: string): string | undefined =>
    holders.get(tryStat(`${locks}/${id}.lock`)?.ino ?? NaN);
  // A subagent's thread has a lock too, but it is the screen that writes this file.
  const shownAt = (id: string): number =>
    modifiedAt(`${codexHome}/tui-thread-reference-capabilities/${id}`) ?? 0;
  const window = windowOf(thread);
  const since = Math.max(madeAt(turn), shownAt(thread));
  return window !== undefined && list(locks).map((name) => name.replace(/\.lock$/, ""))
    .some((id) => shownAt(id) > since && windowOf(id) === window);
}
