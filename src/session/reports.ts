// What a host's own word on its windows adds to what its hooks told us.

import { ADAPTERS } from "../hosts/adapters.ts";
import type { Monitor, Report } from "../hosts/monitor.ts";
import type { HostId } from "../transcript/model.ts";
import type { Activity } from "../turn/activity.ts";
import { advance } from "./machine.ts";
import type { StoredSession } from "./stored.ts";
import { isProcessAlive, isWindowOpen } from "./window.ts";

/** A host may still report on a session this long after it has told our hook of its end. */
const PARTING_MS = 2000;

/** A report that is this much older than our last hook was left by an earlier process. */
const STALE_MS = 10_000;

/** Of two windows on one session, the one that comes first here speaks for it. */
const PRESSING = ["permission", "question", "busy", "no-dialog", null, "idle", "closed"];

/** A host under one profile folder, with the reports of its windows, the most pressing first. */
export interface HostView {
  monitor?: Monitor;
  reports: Report[];
}

/** Looks in on a host. */
export async function viewHost(host: HostId, profile: string): Promise<HostView> {
  const monitor = (await (await ADAPTERS[host]()).adapter.monitor?.())?.monitor;
  const reports = (await monitor?.reports(profile) ?? []).map((report): Report =>
    report.process && !isProcessAlive(report.process) ? { ...report, state: "closed" } : report
  );
  const place = ({ state }: Report): number => PRESSING.indexOf(state);
  return { monitor, reports: reports.sort((a, b) => place(a) - place(b) || b.at - a.at) };
}

/** Whether all of a session's windows are gone; `null` if nothing says. */
export function isClosed(
  { session, windows = [], activity, seen }: StoredSession,
  reports: Report[],
  now: number,
): boolean | null {
  const heardAt = seen?.at ?? 0;
  const own = reports.find((report) => report.session === session);
  if (own && own.state !== "closed") return activity.ended && Math.abs(now - heardAt) < PARTING_MS;
  if (activity.ended) return true;
  const isLater = ({ at }: Report): boolean => at > heardAt + PARTING_MS;
  if (!windows.length) {
    // A killed process leaves its last report behind.
    const isGone = own && (own.process ? own.at > heardAt - STALE_MS : isLater(own));
    return isGone ? true : null;
  }
  const hasMovedOn = (pid: number): boolean =>
    reports.some((other) =>
      other.state !== "closed" && other.process?.pid === pid && isLater(other)
    );
  const open = windows.map((window) => !hasMovedOn(window.pid) && isWindowOpen(window));
  if (open.includes(true)) return false;
  return open.includes(null) ? null : true;
}

/** The host's word outranks ours on all that we knew before it spoke. */
export function applyReport(before: Activity, { state, at }: Report): Activity {
  const when = { turn: null, ts: new Date(at).toISOString() };
  const isNewer = at > Date.parse(before.ts);
  if (state === "permission" || state === "question") {
    if (before.dialogs.length || !(isNewer || before.background)) return before;
    // It does not say whose dialog it is. With work in the background, take it for a subagent's.
    const dialog = { kind: state, tool: null, call: null, agent: before.background ? "" : null };
    // What ended may have been another window.
    return advance({ ...before, ended: false }, { ...when, kind: "dialog", dialog });
  }
  if (state === null || state === "closed") return before;
  const now = {
    ...before,
    dialogs: before.dialogs.filter(({ ts, afterTurn }) => afterTurn || Date.parse(ts) > at),
  };
  if (!isNewer || state === "no-dialog") return now;
  if (state === "busy") {
    // Background work keeps a host busy too, and only a stop says whether there is any.
    const goesOn = now.state === "idle" && !now.background;
    return goesOn ? advance(now, { ...when, kind: "continued" }) : now;
  }
  return advance(advance(now, { ...when, kind: "dequeued" }), { ...when, kind: "interrupted" });
}
