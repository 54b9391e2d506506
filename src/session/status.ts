// A session's status, and its place in the inbox. This file is pure, so the page can import it.

import { endsInQuestion } from "../card/inline.ts";
import { isArchiveAction, LADDER } from "../card/ladder.ts";
import type { Action, Result } from "../card/types.ts";
import type { Activity, ReplyRef } from "../turn/activity.ts";
import type { Row, Status } from "./types.ts";

/** What a reply needs from the user. Without an action, a closing question counts as one. */
export function wantsOf({ card, reply }: Pick<Result, "card" | "reply">): ReplyRef["wants"] {
  if (card?.questions.length) return "answers";
  const action = card?.action?.id;
  if (action) return action === "wait" || isArchiveAction(action) ? "nothing" : "action";
  return endsInQuestion(reply) ? "action" : "reading";
}

/** What the state machine stores of a reply. */
export function replyRef(record: Pick<Result, "card" | "reply"> & { id: string }): ReplyRef {
  return { id: record.id, wants: wantsOf(record), waits: record.card?.action?.id === "wait" };
}

/** Whether a reply asks the user for answers or for an action. */
export function asksUser(reply: ReplyRef | null): boolean {
  return reply?.wants === "answers" || reply?.wants === "action";
}

/** A session's status, judged by its activity alone. */
export function statusOf({ state, dialogs, open, begunBy }: Activity): Status {
  if (dialogs.length) return dialogs[0]!.kind === "question" ? "question" : "permission";
  // A card that still needs the user stays visible during a turn that the host began.
  const stillNeedsUser = begunBy === "system" &&
    asksUser(open);
  if (stillNeedsUser && state !== "error") return "replied";
  if (state === "idle") return open ? "replied" : "finished";
  return state;
}

/** Identifies what a session shows. It changes when there is something new to see. */
export function newsOf(activity: Activity): string {
  const { dialogs, open, since, prompts } = activity;
  const status = statusOf(activity);
  if (dialogs.length) {
    const { seq, reporters, hostId, call } = dialogs.at(-1)!;
    // A dialog that no hook reported has no unique `seq`, so its id is added.
    return `dialog-${reporters?.some(Boolean) ? seq : `${seq}-${hostId ?? call}`}`;
  }
  if (status === "replied") return open!.id;
  if (status === "interrupted") return `interrupted-${prompts}`;
  return isBusy(status) ? `turn-${prompts}` : `${status}-${since}`;
}

/** Whether the session is waiting at a dialog. */
export function isAtDialog(status: Status): boolean {
  return status === "permission" || status === "question";
}

/** Whether the agent is still working on its turn. */
export function isBusy(status: Status): boolean {
  return status === "working" || status === "repairing";
}

const UNDERSTAND_RANK = LADDER.findIndex(({ id }) => id === "understand-archive");
const QUESTIONS_RANK = LADDER.findIndex(({ id }) => id === "answer-questions");

/** A row's sort key in the inbox. Lower is more urgent. */
export function rank(row: Row): number {
  const { status, questions } = row;
  const action = row.stalled ? null : row.action;
  if (isAtDialog(status)) return -2;
  if (status === "error") return -1;
  if (isBusy(status)) return LADDER.length;
  // A custom action ranks just before a missing one, and both just before "understand-archive".
  const index = LADDER.findIndex(({ id }) => id === action?.id);
  const place = index >= 0 ? index : UNDERSTAND_RANK - (action ? 0.6 : 0.3);
  return questions.length ? Math.min(place, QUESTIONS_RANK) : place;
}

/** The parts of the inbox, in order. */
export const GROUPS = ["waiting", "working", "done", "closed", "scripted", "archived"] as const;

/** One of {@linkcode GROUPS}. */
export type Group = typeof GROUPS[number];

/** The part of the inbox that an action alone would put a session in. */
export function groupOfAction(action: Action | null): Group {
  if (action?.id === "wait") return "working";
  return isArchiveAction(action?.id) ? "done" : "waiting";
}

/** The part of the inbox that a row belongs to. */
export function groupOf(row: Row): Group {
  if (row.archived) return "archived";
  if (row.scripted) return "scripted";
  if (!row.live) return "closed";
  if (row.needsYou) return "waiting";
  return isBusy(row.status) || row.action?.id === "wait" ? "working" : "done";
}
