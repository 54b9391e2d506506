// Decides a session's state from all that is observed of it. This is the only place that does.
//
// The sources apply in this order, and each corrects those before it:
//   1. The hooks, whose events are stored.
//   2. The transcript, for events that no hook reported.
//   3. The host's report, for all that happened before the report was made.
//   4. The process check. A closed window ends the turn and its dialogs.
//   5. The clock. Some states expire.
//   6. The settings, which can switch the session or its stored text off.
//
// The result is not saved, so a wrong observation is corrected by the next read.

import { DAY_MS } from "../base/time.ts";
import type { HostError } from "../transcript/model.ts";
import { type Activity, isMidTurn } from "../turn/activity.ts";
import { ORPHAN_MS } from "../turn/records.ts";
import { applyReport } from "./apply_report.ts";
import { advance } from "./machine.ts";
import type { Observations } from "./observations.ts";
import { asksUser, isBusy, newsOf, statusOf } from "./status.ts";
import type { Fold, Status } from "./types.ts";

const MINUTE = 60_000;

/** A turn or a Wait card stops counting as work after this long without a sign of work. */
const QUIET_MS = 30 * MINUTE;

/** A Wait card stops counting as work after this long if the host says that nothing is running. */
const IDLE_WAIT_MS = 2 * MINUTE;

/** How long a session that closed with an open request is listed as left unanswered. */
const UNANSWERED_MS = 7 * DAY_MS;

/** A session's state at one moment. */
export interface Snapshot {
  observed: Observations;
  activity: Activity;
  status: Status;
  /** Whether its window is open. If that is unknown, whether it was active in the last day. */
  live: boolean;
  needsYou: boolean;
  /** Whether its card says Wait, and nothing is known to be running. */
  stalled: boolean;
  /** Whether Plain Speak is switched off for it. */
  off: boolean;
  /** Identifies what the session shows. It changes when there is something new to see. */
  news: string;
  /** The part of the inbox below the live sessions that it is in, if any. */
  fold: Fold | null;
  /** Whether it closed within the last week while something was asked of the user. */
  unanswered: boolean;
  /** The failure of its latest turn, where the transcript or the report has it. */
  error?: HostError;
}

/** Whether a session counts as live, given how long it has been silent. */
export function isLive(closed: boolean | null, silentMs: number): boolean {
  return closed === null ? silentMs < DAY_MS : !closed;
}

function currentActivity({ hooks, transcript, report, closed, now }: Observations): Activity {
  let { activity } = hooks;
  if (transcript) {
    // A transcript can lag and show only an earlier, identical call with its result. So while the
    // host reports a dialog, the newest one with a host's id stays open.
    const isWaiting = report?.state === "permission" || report?.state === "question";
    const shown = isWaiting && activity.dialogs.findLast(({ hostId }) => hostId);
    const dialogs = activity.dialogs.filter((one) =>
      one === shown || !transcript.answered.includes(one.seq)
    );
    activity = transcript.events.reduce(advance, { ...activity, dialogs });
  }
  if (report) activity = applyReport(activity, report);
  const when = { turn: null, ts: activity.ts };
  if (closed && isMidTurn(activity)) activity = advance(activity, { ...when, kind: "ended" });
  const isOrphan = activity.state === "repairing" &&
    Math.abs(now - Date.parse(when.ts)) >= ORPHAN_MS;
  return isOrphan ? advance(activity, { ...when, kind: "interrupted" }) : activity;
}

function hasStalled(
  { open, state, expects, ts }: Activity,
  { report, now }: Observations,
): boolean {
  if (!open?.waits || state !== "idle" || expects === "work" || report?.state === "busy") {
    return false;
  }
  return now - Date.parse(ts) >= (expects === "nothing" ? IDLE_WAIT_MS : QUIET_MS);
}

/** A session's state. */
export function reconcile(observed: Observations): Snapshot {
  const { hooks, transcript, report, closed, now, settings } = observed;
  const activity = currentActivity(observed);
  const silentMs = now - (transcript?.heardAt ?? observed.hookAt);
  const live = isLive(closed, silentMs);
  const off = hooks.switched ? hooks.switched === "off" : settings?.enabled === false;

  let status = statusOf(activity);
  const news = newsOf(activity);
  const isSilent = status === "working" && report?.state !== "busy" && silentMs > QUIET_MS;
  if (isSilent || (!live && activity.dialogs.length)) status = "quiet";
  const stalled = status === "replied" && hasStalled(activity, observed);
  const reply = status === "replied" ? activity.open : null;
  const isOver = status === "replied" || status === "finished";
  const isSettled = isBusy(status) || (isOver && off) || (reply?.wants === "nothing" && !stalled);
  if (status === "replied" && (off || observed.isReplyStored === false)) status = "finished";

  // Closing a window interrupts its turn. That must not bring an archived session back.
  const archived = hooks.archived === news ||
    (Boolean(hooks.archived) && closed === true && status === "interrupted");
  const wasAsked = asksUser(reply) || activity.leftAtDialog ||
    activity.dialogs.length > 0;
  const fold = archived ? "archived" : hooks.scripted ? "scripted" : live ? null : "closed";
  const unanswered = fold === "closed" && wasAsked && !off && silentMs < UNANSWERED_MS;

  const needsYou = fold === null && !isSettled;
  const error = report?.error ?? transcript?.error;
  const state = { status, live, needsYou, stalled, off, news, fold, unanswered } as const;
  return { ...state, observed, activity, error };
}
