// What state a session is in and where that puts it in the inbox. Pure: the page uses it too.

import { LADDER } from "../card/ladder.ts";
import type { Action } from "../card/types.ts";
import { type Activity, ORPHAN_MS, type OutputRecord } from "../turn/records.ts";

/**
 * `replied` is told by the newest record. `finished` ended a turn and left no record, `repairing`
 * is being asked for its card, and `quiet` stopped giving signs of life in mid-turn.
 */
export type Status =
  | "permission"
  | "question"
  | "error"
  | "replied"
  | "finished"
  | "quiet"
  | "working"
  | "repairing";

/** No hook reports a killed agent, so a turn that is silent this long stops counting as work. */
export const QUIET_MS = 30 * 60_000;

/** A prompt or an error that is left this long has most likely lost its terminal. */
export const HELD_MS = 24 * 60 * 60_000;

/** What is known of one session. At least one of the first two is there. */
export interface Signs {
  record: Pick<OutputRecord, "ts" | "pending" | "gate"> | null;
  activity: Activity | null;
  /** When the transcript last grew, in epoch milliseconds. Asked only of a working session. */
  lastWrite(): number | null;
}

/** A session's state, and since when it has been in it. */
export function statusOf(
  { record, activity, lastWrite }: Signs,
  now: number,
): { status: Status; ts: string } {
  const recorded = record ? Date.parse(record.ts) : -Infinity;
  const seen = activity ? Date.parse(activity.ts) : -Infinity;
  if (activity && activity.state !== "idle" && activity.state !== "working" && seen >= recorded) {
    return { status: now - seen > HELD_MS ? "quiet" : activity.state, ts: activity.ts };
  }
  if (activity?.state === "working" && seen > recorded) {
    const alive = now - seen <= QUIET_MS || now - (lastWrite() ?? seen) <= QUIET_MS;
    return { status: alive ? "working" : "quiet", ts: activity.ts };
  }
  if (!record) return { status: "finished", ts: activity!.ts };
  const repairing = record.pending && !record.gate && now - recorded < ORPHAN_MS;
  return { status: repairing ? "repairing" : "replied", ts: record.ts };
}

/** What the order of the inbox depends on. */
export interface Ranked {
  status: Status;
  action: Action | null;
}

/** Whether the host holds the session until the user acts. */
export function isHeld(status: Status): boolean {
  return status === "permission" || status === "question" || status === "error";
}

/** Whether the agent is still at its turn. */
export function isBusy(status: Status): boolean {
  return status === "working" || status === "repairing";
}

const FIRST_ARCHIVE_RUNG = LADDER.findIndex((rung) => rung.id === "understand-archive");

/** A session's place in the inbox: the lower, the more pressing. */
export function rank({ status, action }: Ranked): number {
  if (isHeld(status)) return -1;
  if (isBusy(status)) return LADDER.length;
  const rung = LADDER.findIndex(({ id }) => id === action?.id);
  return rung < 0 ? FIRST_ARCHIVE_RUNG - 0.5 : rung;
}

/** The parts of the inbox, in order. */
export const GROUPS = ["waiting", "replied", "finished", "archived", "working"] as const;

/** One of {@linkcode GROUPS}. */
export type Group = typeof GROUPS[number];

/** The part of the inbox that a session belongs to. */
export function groupOf({ status, action }: Ranked): Group {
  if (isBusy(status) || action?.id === "wait") return "working";
  if (action?.id === "archive") return "archived";
  if (action?.id === "understand-archive") return "finished";
  return isHeld(status) || action ? "waiting" : "replied";
}
