// Gathers the observations of a session, with as few file reads as possible.

import { parentOf, remove, tryStat } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, PROJECT_FILE, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { heldFile } from "../store/layout.ts";
import type { HostId } from "../transcript/model.ts";
import { isMidTurn, stoppedWithoutReply } from "../turn/activity.ts";
import { dropLapsedMark } from "./marks.ts";
import type { Observations } from "./observations.ts";
import { type HostReports, isClosed, readHostReports } from "./observe_windows.ts";
import { isLive, reconcile, type Snapshot } from "./reconcile.ts";
import type { StoredSession } from "./stored.ts";

/** A host reports idle within this long of our stop hook. A later report means a missed turn. */
const STOP_HOOKS_MS = 10_000;

/** What the sessions share during one read of the inbox. */
export interface ReadContext {
  root: string;
  now: number;
  settingsIn(cwd: string | null): Promise<Settings>;
  hostReports(host: HostId, profile: string): Promise<HostReports>;
}

/** A cached lookup of the settings in any folder. A folder without a file uses its parent's. */
function folderSettings(env: Env): (cwd: string | null) => Promise<Settings> {
  const cache = new Map<string | null, Promise<Settings>>();
  return function settingsIn(cwd): Promise<Settings> {
    if (!cache.has(cwd)) {
      const inherits = cwd && /[\\/]/.test(cwd) && parentOf(cwd) &&
        !tryStat(`${cwd}/${PROJECT_FILE}`);
      cache.set(
        cwd,
        inherits
          ? settingsIn(parentOf(cwd))
          : loadSettings(env, cwd).then((loaded) => loaded.settings),
      );
    }
    return cache.get(cwd)!;
  };
}

/** Begins a read of the inbox. */
export function readContext(env: Env, now: number = Date.now()): ReadContext {
  const reports = new Map<string, Promise<HostReports>>();
  return {
    root: stateDir(env),
    now,
    settingsIn: folderSettings(env),
    hostReports: (host, profile) =>
      reports.getOrInsertComputed(`${host} ${profile}`, () => readHostReports(host, profile)),
  };
}

/** Whether the transcript could show something that neither the hooks nor the host have reported. */
function mayHaveMissed(
  { hooks: { activity }, hookAt, closed, report, now }: Observations,
): boolean {
  if (isMidTurn(activity)) return true;
  if (!isLive(closed, now - hookAt)) return false;
  return stoppedWithoutReply(activity) || report?.state !== "idle" ||
    report.at > hookAt + STOP_HOOKS_MS;
}

/**
 * When the transcript was last written, or `null` if it cannot hold anything new. `isOwn` is false
 * for a database, where the write may have been another session's.
 */
function lastWrite(
  { transcript, seen, activity }: StoredSession,
): { at: number; isOwn: boolean } | null {
  const file = transcript ? tryStat(transcript) : null;
  if (!file?.isFile) return null;
  const at = file.mtime?.getTime() ?? Date.parse(activity.ts);
  if (/\.jsonl?$/.test(transcript!)) {
    return file.size === seen?.transcriptSize && !stoppedWithoutReply(activity)
      ? null
      : { at, isOwn: true };
  }
  // A database is shared by all of a host's sessions, so it is read only for a turn's end.
  if (!isMidTurn(activity)) return null;
  return { at: Math.max(at, tryStat(`${transcript}-wal`)?.mtime?.getTime() ?? at), isOwn: false };
}

/** Whether a session's window is known to be gone. This reads neither its records nor its transcript. */
export async function isKnownClosed(hooks: StoredSession, context: ReadContext): Promise<boolean> {
  const { host, profile } = hooks;
  const reports = profile ? (await context.hostReports(host, profile)).reports : [];
  return isClosed(hooks, reports, context.now) === true;
}

async function observe(hooks: StoredSession, context: ReadContext): Promise<Observations> {
  const { now } = context;
  const { host, session, profile, seen, activity } = hooks;
  const { monitor, reports }: HostReports = profile
    ? await context.hostReports(host, profile)
    : { reports: [] };
  const closed = isClosed(hooks, reports, now);
  const report = closed ? undefined : reports.find((report) => report.session === session);
  const hookAt = seen?.at ?? Date.parse(activity.ts);
  const observed = { now, hooks, hookAt, report, closed };
  if (!mayHaveMissed(observed)) return observed;
  const write = lastWrite(hooks);
  if (!write && !activity.dialogs.length) return observed;

  const activeAt = Math.max(hookAt, write && isMidTurn(activity) ? write.at : 0);
  const { observeTranscript } = await import("./observe_transcript.ts");
  const found = await observeTranscript(hooks, {
    monitor,
    hookAt,
    writtenAt: write?.at,
    silentMs: closed || report?.state === "idle" ? Infinity : Math.abs(now - activeAt),
    settings: await context.settingsIn(hooks.cwd),
  });
  return { ...observed, transcript: { ...found, heardAt: write?.isOwn ? activeAt : hookAt } };
}

function dropHeldTexts(root: string, session: StoredSession): void {
  try {
    remove(heldFile(root, session));
  } catch {
    // The inbox must still open when the records cannot be changed.
  }
}

/**
 * A stored session's current state. Nothing more is read for a closed session that ended its turn.
 */
export async function readSnapshot(stored: StoredSession, context: ReadContext): Promise<Snapshot> {
  const snapshot = reconcile(await observe(stored, context));
  if (stored.archived) await dropLapsedMark(context.root, snapshot);
  // A window that is killed runs no hook, which would leave its dialogs' text on disk.
  if (snapshot.observed.closed && stored.activity.dialogs.length) {
    dropHeldTexts(context.root, stored);
  }
  return snapshot;
}
