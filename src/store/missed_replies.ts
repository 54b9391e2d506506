// For each host, how many turns in a row have ended without a reply that we could read. A run of
// them is the sign that a new release of the host has changed its payloads or its transcripts.

import { readJson, remove, tryStat, writeJson } from "../base/files.ts";
import { DAY_MS } from "../base/time.ts";
import { HOST_IDS, type HostId } from "../transcript/model.ts";

/** How many turns in a row must be missed before the user is told. */
export const MISSED_TURNS = 5;

/** The user is not reminded of a host that they have stopped using. */
const REMEMBERED_MS = 7 * DAY_MS;

function countFile(root: string, host: HostId): string {
  return `${root}/sessions/${host}/missed-replies`;
}

/** Counts one more turn without a readable reply. Takes no lock, so a race may count two as one. */
export function countMissedReply(root: string, host: HostId): void {
  const file = countFile(root, host);
  writeJson(file, Number(readJson(file)) + 1 || 1);
}

/** Starts the count again, because a reply was read. */
export function resetMissedReplies(root: string, host: HostId): void {
  if (tryStat(countFile(root, host))) remove(countFile(root, host));
}

/** The hosts whose last {@linkcode MISSED_TURNS} turns gave no readable reply. */
export function unreadableHosts(root: string, now: number): HostId[] {
  return HOST_IDS.filter((host) => {
    const file = countFile(root, host);
    const changedAt = tryStat(file)?.mtime?.getTime() ?? -Infinity;
    return now - changedAt < REMEMBERED_MS &&
      Number(readJson(file)) >= MISSED_TURNS;
  });
}
