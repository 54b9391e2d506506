// How a session stands now: what its hooks stored, corrected by what can be seen from outside.
// Nothing here is written back, so a wrong look costs one wrong answer at most.

import { tryStat } from "../base/files.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import type { Monitor, Report } from "../hosts/monitor.ts";
import type { HostId } from "../transcript/model.ts";
import type { Activity } from "../turn/activity.ts";
import { ORPHAN_MS, type OutputRecord } from "../turn/records.ts";
import { folderSettings } from "./folder_settings.ts";
import { advance, isRunning } from "./machine.ts";
import { statusOf } from "./status.ts";
import type { StoredSession } from "./stored.ts";
import type { Status } from "./types.ts";
import { isProcessAlive, isWindowOpen } from "./window.ts";

/** A turn that is silent this long stops counting as work, unless its host says otherwise. */
const QUIET_MS = 30 * 60_000;

/** A session whose window cannot be seen counts as live until it is silent this long. */
const LIVE_MS = 24 * 60 * 60_000;

/** A host may still report on a session this long after it has told our hook of its end. */
const PARTING_MS = 2000;

/** One look at the sessions, with what several of them share. */
export interface Survey {
  root: string;
  now: number;
  settingsIn(cwd: string | null): Promise<Settings>;
  hostView(host: HostId, profile: string): Promise<HostView>;
}

interface HostView {
  monitor?: Monitor;
  reports: Report[];
}

/** How one session stands. */
export interface Standing {
  stored: StoredSession;
  activity: Activity;
  status: Status;
  closed: boolean | null;
  live: boolean;
  /** Names what the session shows. */
  news: string;
  /** The reply of a stop that no hook saw. */
  missed?: OutputRecord;
  /** What the newest dialog asks to do. */
  wanted?: string;
}

async function viewHost(host: HostId, profile: string): Promise<HostView> {
  const monitor = (await (await ADAPTERS[host]()).adapter.monitor?.())?.monitor;
  const reports = await monitor?.reports(profile) ?? [];
  return { monitor, reports: reports.filter(({ process }) => !process || isProcessAlive(process)) };
}

/** Begins a look at the sessions. */
export function survey(env: Env, now: number = Date.now()): Survey {
  const views = new Map<string, Promise<HostView>>();
  return {
    root: stateDir(env),
    now,
    settingsIn: folderSettings(env),
    hostView: (host, profile) =>
      views.getOrInsertComputed(`${host} ${profile}`, () => viewHost(host, profile)),
  };
}

function isClosed(
  { session, window, activity, seen }: StoredSession,
  reports: Report[],
): boolean | null {
  const own = reports.find((report) => report.session === session);
  const isLater = ({ at }: Report): boolean => at > (seen?.at ?? 0) + PARTING_MS;
  if (own && isLater(own)) return own.state === "closed";
  if (activity.ended) return true;
  if (own && own.state !== "closed") return false;
  if (!window) return null;
  const hasMovedOn = reports.some((report) =>
    report.process?.pid === window.pid && isLater(report)
  );
  const isOpen = hasMovedOn ? false : isWindowOpen(window);
  return isOpen === null ? null : !isOpen;
}

/** The host's word outranks ours on all that we knew before it spoke. */
function applyReport(before: Activity, { state, at }: Report): Activity {
  const when = { turn: null, ts: new Date(at).toISOString() };
  const isNewer = at > Date.parse(before.ts);
  if (state === "permission" || state === "question") {
    if (before.dialogs.length || !(isNewer || before.background)) return before;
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

function newsOf({ dialogs, open, since, prompts }: Activity, status: Status): string {
  if (dialogs.length) return `dialog-${dialogs.at(-1)!.seq}`;
  if (status === "replied") return open!.id;
  return status === "error" || status === "finished" ? `${status}-${since}` : `turn-${prompts}`;
}

/** How a stored session stands now. A closed one that had ended its turn costs no further read. */
export async function standingOf(stored: StoredSession, look: Survey): Promise<Standing> {
  const { now } = look;
  const { host, session, profile, transcript, seen } = stored;
  const view = profile ? await look.hostView(host, profile) : { reports: [] };
  const closed = isClosed(stored, view.reports);
  const report = closed ? undefined : view.reports.find((report) => report.session === session);
  const isMidTurn = isRunning(stored.activity) || stored.activity.dialogs.length > 0;
  let heard = seen?.at ?? Date.parse(stored.activity.ts);
  const mayHaveNews = isMidTurn ||
    (seen && (closed === false || (!closed && now - heard < LIVE_MS)));

  // A database is shared by all of a host's sessions, so its size says nothing about this one.
  const file = mayHaveNews && transcript && /\.jsonl?$/.test(transcript)
    ? tryStat(transcript)
    : null;
  const hasGrown = file?.isFile && file.size !== seen?.transcriptSize;
  if (hasGrown && isMidTurn) heard = Math.max(heard, file.mtime?.getTime() ?? 0);
  let found: Pick<Standing, "activity" | "missed" | "wanted"> = { activity: stored.activity };
  if (hasGrown || stored.activity.dialogs.length) {
    const { catchUp } = await import("./catch_up.ts");
    const silentMs = closed || report?.state === "idle" ? Infinity : Math.abs(now - heard);
    const settings = await look.settingsIn(stored.cwd);
    found = await catchUp(stored, {
      ...view,
      file,
      hasGrown: Boolean(hasGrown),
      silentMs,
      settings,
    });
  }

  let { activity } = found;
  const when = { turn: null, ts: activity.ts };
  if (report) activity = applyReport(activity, report);
  if (activity.state === "repairing" && Math.abs(now - Date.parse(activity.ts)) >= ORPHAN_MS) {
    activity = advance(activity, { ...when, kind: "interrupted" });
  }
  if (closed && !activity.ended) activity = advance(activity, { ...when, kind: "ended" });

  const live = closed === null ? now - heard < LIVE_MS : !closed;
  let status = statusOf(activity);
  const isSilent = status === "working" && report?.state !== "busy" && now - heard > QUIET_MS;
  if (isSilent || (!live && activity.dialogs.length)) status = "quiet";
  return { ...found, stored, activity, status, closed, live, news: newsOf(activity, status) };
}
