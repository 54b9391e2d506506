// How a session stands now: what its hooks stored, corrected by what can be seen from outside.
// Nothing here is written back, so a wrong look costs one wrong answer at most.

import { tryStat } from "../base/files.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import type { Monitor, Report } from "../hosts/monitor.ts";
import type { HostId } from "../transcript/model.ts";
import { type Activity, isMidTurn } from "../turn/activity.ts";
import { ORPHAN_MS, type OutputRecord } from "../turn/records.ts";
import type { HeldTexts } from "../turn/state.ts";
import { folderSettings } from "./folder_settings.ts";
import { advance } from "./machine.ts";
import { applyReport, type HostView, isClosed, viewHost } from "./reports.ts";
import { statusOf } from "./status.ts";
import type { StoredSession } from "./stored.ts";
import type { Status } from "./types.ts";

/** A turn that is silent this long stops counting as work, unless its host says otherwise. */
const QUIET_MS = 30 * 60_000;

/** A session whose window cannot be seen counts as live until it is silent this long. */
const LIVE_MS = 24 * 60 * 60_000;

/** A host goes idle within this long of our stop hook, unless a turn has passed us by. */
const STOP_HOOKS_MS = 10_000;

/** One look at the sessions, with what several of them share. */
export interface Survey {
  root: string;
  now: number;
  settingsIn(cwd: string | null): Promise<Settings>;
  hostView(host: HostId, profile: string): Promise<HostView>;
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
  /** What dialogs and errors say, where no hook has stored that. */
  texts?: HeldTexts;
  /** What the newest dialog asks to do. */
  wanted?: string;
  /** The session's name, where the host's report has it. */
  name?: string;
}

/** What the transcript adds. */
export type Found = Pick<Standing, "activity" | "missed" | "wanted">;

/** What is known of a session's window before its transcript is read. */
interface Sighting extends Pick<Standing, "closed" | "live"> {
  report?: Report;
  monitor?: Monitor;
  heardAt: number;
}

/** A write to a transcript. In a database it may be another session's. */
interface Write {
  at: number;
  isOwn: boolean;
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

function newsOf({ dialogs, open, since, prompts }: Activity, status: Status): string {
  if (dialogs.length) return `dialog-${dialogs.at(-1)!.seq}`;
  if (status === "replied") return open!.id;
  return status === "error" || status === "finished" ? `${status}-${since}` : `turn-${prompts}`;
}

/** Whether the transcript could show something that neither the hooks nor the host have told. */
function mayHaveMissed({ activity, seen }: StoredSession, { live, report }: Sighting): boolean {
  if (isMidTurn(activity)) return true;
  if (!live || !seen) return false;
  return report?.state !== "idle" || report.at > seen.at + STOP_HOOKS_MS;
}

/** The last write to a session's transcript, if it may hold something that the hooks have not told. */
function lastWrite({ transcript, seen, activity }: StoredSession): Write | null {
  if (!transcript) return null;
  const file = tryStat(transcript);
  if (!file?.isFile) return null;
  const at = file.mtime?.getTime() ?? Date.parse(activity.ts);
  if (/\.jsonl?$/.test(transcript)) {
    return file.size === seen?.transcriptSize ? null : { at, isOwn: true };
  }
  // A database is shared by all of a host's sessions, so it is read only for a turn's end.
  if (!isMidTurn(activity)) return null;
  return { at: Math.max(at, tryStat(`${transcript}-wal`)?.mtime?.getTime() ?? at), isOwn: false };
}

/** Brings a session up to its transcript. `heardAt` counts a running turn's writing as a sign of life. */
async function lookInTranscript(
  stored: StoredSession,
  { closed, report, monitor, heardAt: hookAt }: Sighting,
  look: Survey,
): Promise<Found & { heardAt: number }> {
  const { activity, cwd } = stored;
  const write = lastWrite(stored);
  const stirredAt = Math.max(hookAt, write && isMidTurn(activity) ? write.at : 0);
  const heardAt = write?.isOwn ? stirredAt : hookAt;
  if (!write && !activity.dialogs.length) return { activity, heardAt };
  const { catchUp } = await import("./catch_up.ts");
  const silentMs = closed || report?.state === "idle" ? Infinity : Math.abs(look.now - stirredAt);
  const evidence = {
    monitor,
    writtenAt: write?.at,
    silentMs,
    settings: await look.settingsIn(cwd),
  };
  return { ...await catchUp(stored, evidence), heardAt };
}

/** How a stored session stands now. A closed one that had ended its turn costs no further read. */
export async function standingOf(stored: StoredSession, look: Survey): Promise<Standing> {
  const { now } = look;
  const { host, session, profile, seen } = stored;
  const { monitor, reports }: HostView = profile
    ? await look.hostView(host, profile)
    : { reports: [] };
  const closed = isClosed(stored, reports, now);
  const report = closed ? undefined : reports.find((report) => report.session === session);
  const isLive = (heardAt: number): boolean => closed === null ? now - heardAt < LIVE_MS : !closed;
  const hookAt = seen?.at ?? Date.parse(stored.activity.ts);
  const sighting = { closed, live: isLive(hookAt), report, monitor, heardAt: hookAt };
  const found = mayHaveMissed(stored, sighting)
    ? await lookInTranscript(stored, sighting, look)
    : null;
  const heardAt = found?.heardAt ?? hookAt;

  let { activity } = found ?? stored;
  const when = { turn: null, ts: activity.ts };
  if (report) activity = applyReport(activity, report);
  if (activity.state === "repairing" && Math.abs(now - Date.parse(activity.ts)) >= ORPHAN_MS) {
    activity = advance(activity, { ...when, kind: "interrupted" });
  }
  if (closed && isMidTurn(activity)) activity = advance(activity, { ...when, kind: "ended" });

  const live = isLive(heardAt);
  let status = statusOf(activity);
  const isSilent = status === "working" && report?.state !== "busy" && now - heardAt > QUIET_MS;
  if (isSilent || (!live && activity.dialogs.length)) status = "quiet";
  const news = newsOf(activity, status);
  const [missed, wanted, name] = [found?.missed, found?.wanted, report?.name];
  return { stored, activity, status, closed, live, news, missed, wanted, name };
}
