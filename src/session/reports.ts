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

/** A host under one profile folder, with the reports of its windows that still run. */
export interface HostView {
  monitor?: Monitor;
  reports: Report[];
}

/** Looks in on a host. */
export async function viewHost(host: HostId, profile: string): Promise<HostView> {
  const monitor = (await (await ADAPTERS[host]()).adapter.monitor?.())?.monitor;
  const reports = await monitor?.reports(profile) ?? [];
  return { monitor, reports: reports.filter(({ process }) => !process || isProcessAlive(process)) };
}

/** Whether a session's window is gone; `null` if nothing says. */
export function isClosed(
  { session, window, activity, seen }: StoredSession,
  reports: Report[],
): boolean | null {
  const own = reports.find((report) => report.session === session);
  const isLater = ({ at }: Report): boolean => at > (seen?.at ?? 0) + PARTING_MS;
  if (own && isLater(own)) return own.state === "closed";
  // A session can be open in two windows, and only one of them has ended.
  if (activity.ended) return !(own?.process && window && own.process.pid !== window.pid);
  if (own && own.state !== "closed") return false;
  if (!window) return null;
  const hasMovedOn = reports.some((report) =>
    report.process?.pid === window.pid && isLater(report)
  );
  const isOpen = hasMovedOn ? false : isWindowOpen(window);
  return isOpen === null ? null : !isOpen;
}

/** The host's word outranks ours on all that we knew before it spoke. */
export function applyReport(before: Activity, { state, at }: Report): Activity {
  const when = { turn: null, ts: new Date(at).toISOString() };
  const isNewer = at > Date.parse(before.ts);
  if (state === "permission" || state === "question") {
    if (before.dialogs.length || !(isNewer || before.background)) return before;
    // It does not say whose dialog it is. With work in the background, take it for a subagent's.
    const dialog = { kind: state, tool: null, call: null, agent: before.background ? "" : null };
    return advance(before, { ...when, kind: "dialog", dialog });
  }
  if (state === null || state === "closed") return before;
  const dialogs = before.dialogs
    .filter(({ ts, agent }) => Date.parse(ts) > at || (state === "no-dialog" && agent !== null));
  const now = { ...before, dialogs };
  if (!isNewer || state === "no-dialog") return now;
  if (state === "busy") {
    // Background work keeps a host busy too, and only a stop says whether there is any.
    const goesOn = now.state === "idle" && !now.background;
    return goesOn ? advance(now, { ...when, kind: "continued" }) : now;
  }
  return advance(advance(now, { ...when, kind: "dequeued" }), { ...when, kind: "interrupted" });
}
