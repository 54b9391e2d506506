// Observes a session's windows: what its host reports of them, and whether their processes run.

import { ADAPTERS } from "../hosts/adapters.ts";
import type { Monitor, Report } from "../hosts/monitor.ts";
import { platform } from "../platform/mod.ts";
import type { HostId } from "../transcript/model.ts";
import type { StoredSession } from "./stored.ts";

/** A host may still report a session as open for this long after its session-end hook. */
const REPORT_LAG_MS = 2000;

/** A report that is this much older than our last hook was left by an earlier process. */
const STALE_MS = 10_000;

/** If a session has several windows, the one whose state comes first here is used. */
const URGENCY = ["permission", "question", "busy", "no-dialog", null, "idle", "closed"];

/** A host's monitor, and its reports for one profile folder, most urgent first. */
export interface HostReports {
  monitor?: Monitor;
  reports: Report[];
}

/** Reads a host's reports. A report whose process has died counts as closed. */
export async function readHostReports(host: HostId, profile: string): Promise<HostReports> {
  const monitor = (await (await ADAPTERS[host]()).adapter.monitor?.())?.monitor;
  const reports = (await monitor?.reports(profile) ?? []).map((report): Report =>
    report.process && !platform.isAlive(report.process) ? { ...report, state: "closed" } : report
  );
  const place = ({ state }: Report): number => URGENCY.indexOf(state);
  return { monitor, reports: reports.sort((a, b) => place(a) - place(b) || b.at - a.at) };
}

/** Whether all of a session's windows are gone; `null` if nothing says. */
export function isClosed(
  { session, windows = [], activity, seen }: StoredSession,
  reports: Report[],
  now: number,
): boolean | null {
  const hookAt = seen?.at ?? 0;
  const own = reports.find((report) => report.session === session);
  if (own && own.state !== "closed") {
    return activity.ended && Math.abs(now - hookAt) < REPORT_LAG_MS;
  }
  if (activity.ended) return true;
  const isLater = ({ at }: Report): boolean => at > hookAt + REPORT_LAG_MS;
  if (!windows.length) {
    // A killed process leaves its last report behind.
    const isGone = own && (own.process ? own.at > hookAt - STALE_MS : isLater(own));
    return isGone ? true : null;
  }
  const showsOtherSession = (pid: number): boolean =>
    reports.some((other) =>
      other.state !== "closed" && other.process?.pid === pid && isLater(other)
    );
  const open = windows.map((window) =>
    !showsOtherSession(window.pid) && platform.isRecordedAlive(window)
  );
  if (open.includes(true)) return false;
  return open.includes(null) ? null : true;
}
