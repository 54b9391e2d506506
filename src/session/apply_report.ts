// How a host's report corrects a session's activity. A pure step of reconcile.ts.

import type { Report } from "../hosts/monitor.ts";
import { type Activity, isRunning } from "../turn/activity.ts";
import { advance } from "./machine.ts";

/** Replaces the known dialogs with the host's list. */
function withListedDialogs(
  before: Activity,
  listed: NonNullable<Report["dialogs"]>,
  ts: string,
): Activity {
  // A dialog keeps the `seq` that its hook gave it, or it would be announced as new again.
  const known = before.dialogs.slice(-listed.length);
  const dialogs = listed.map(({ content: _, ...dialog }, order) => (
    {
      ...dialog,
      order,
      reporters: known[order]?.reporters,
      seq: known[order]?.seq ?? before.seq + 1 + order,
      ts: known[order]?.ts ?? ts,
    }
  ));
  return { ...before, dialogs, ended: false };
}

/** A session's activity after a report. The report overrides everything older than itself. */
export function applyReport(before: Activity, { state, at, dialogs, error }: Report): Activity {
  const when = { turn: null, ts: new Date(at).toISOString() };
  const isNewer = at > Date.parse(before.ts);
  if (dialogs?.length && (isNewer || before.dialogs.length || before.background)) {
    return withListedDialogs(before, dialogs, when.ts);
  }
  if (state === "permission" || state === "question") {
    if (before.dialogs.length || !(isNewer || before.background)) return before;
    // The report does not say whose dialog it is. With background work, assume a subagent's.
    const dialog = { kind: state, tool: null, call: null, agent: before.background ? "" : null };
    // `ended` is cleared because it may have come from another window.
    return advance({ ...before, ended: false }, { ...when, kind: "dialog", dialog });
  }
  if (state === null || state === "closed") return before;
  const open = before.dialogs.filter(({ ts, afterTurn }) => afterTurn || Date.parse(ts) > at);
  const now = { ...before, dialogs: open };
  if (isNewer && error && isRunning(now)) {
    return advance(now, { ...when, kind: "error", cause: error.cause });
  }
  if (!isNewer || state === "no-dialog") return now;
  if (state === "busy") {
    // Background work keeps a host busy too, and only a stop says whether there is any.
    const hasContinued = now.state === "idle" && !now.background;
    return hasContinued ? advance(now, { ...when, kind: "continued" }) : now;
  }
  return advance(advance(now, { ...when, kind: "dequeued" }), { ...when, kind: "interrupted" });
}
