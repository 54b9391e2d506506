// Reads the stored sessions. If a state file is lost, the session is rebuilt from its last record.

import { list, readJson } from "../base/files.ts";
import { outputFile, sessionFile, type SessionKey } from "../store/layout.ts";
import { readLastRecord, readRecords } from "../store/read.ts";
import { isHostId } from "../transcript/model.ts";
import type { Activity } from "../turn/activity.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { SessionState } from "../turn/state.ts";
import { advance, blankActivity } from "./machine.ts";
import { replyRef } from "./status.ts";

/** One session, as its hooks stored it. */
export interface StoredSession extends SessionKey, Partial<Omit<SessionState, keyof SessionKey>> {
  cwd: string | null;
  transcript: string | null;
  activity: Activity;
  /** Its last record, if that had to be read, and the damaged lines that were skipped. */
  last?: LastRecord;
}

/** A record, and how many damaged lines follow it. */
interface LastRecord {
  record: OutputRecord | null;
  torn: number;
}

/** Whether a parsed record has the fields that a viewer needs. */
export function isShowable(record: OutputRecord): boolean {
  const { host, ts, reply, card } = record;
  return isHostId(host) && !Number.isNaN(Date.parse(ts)) && typeof reply === "string" &&
    (!card || typeof card.tldr === "string" && Array.isArray(card.questions));
}

function lastRecordIn(path: string): LastRecord {
  const { record, torn } = readLastRecord<OutputRecord>(path);
  return !record || isShowable(record) ? { record, torn } : { record: null, torn: torn + 1 };
}

/** A session's record with the given id, or by default its last record. */
export function readRecord(root: string, stored: StoredSession, id?: string): LastRecord {
  const path = outputFile(root, stored);
  const last = stored.last ?? lastRecordIn(path);
  if (id === undefined || last.record?.id === id) return last;
  const record = readRecords<OutputRecord>(path).records.find((record) => record.id === id);
  return { record: record && isShowable(record) ? record : null, torn: last.torn };
}

/** A session's activity, rebuilt from its last record alone. */
function activityAfter(record: OutputRecord): Activity {
  const { ts, pending: repairing } = record;
  return advance(blankActivity(ts), {
    kind: "stop",
    turn: null,
    ts,
    reply: replyRef(record),
    repairing,
  });
}

function isValidActivity(activity: Activity | null | undefined): activity is Activity {
  return Array.isArray(activity?.dialogs) && Array.isArray(activity.pastTurns);
}

/** A session from its state, or from its last record if the state is missing or damaged. */
function storedFrom(state: SessionState | null, output: () => string): StoredSession | null {
  if (state && isValidActivity(state.activity)) return state as StoredSession;
  const last = lastRecordIn(output());
  if (!last.record) return null;
  const { host, session, cwd, transcript } = last.record;
  return { ...state, host, session, cwd, transcript, activity: activityAfter(last.record), last };
}

/** A session's activity, rebuilt from its last record if it is damaged. */
export function activityOf(root: string, state: SessionState): Activity | null {
  return storedFrom(state, () => outputFile(root, state))?.activity ?? null;
}

function readState(path: string): SessionState | null {
  const state = readJson<SessionState>(path);
  return typeof state?.session === "string" && isHostId(state.host) ? state : null;
}

/** One session, or `null` if it has no row. */
export function readStoredSession(root: string, key: SessionKey): StoredSession | null {
  return storedFrom(readState(sessionFile(root, key)), () => outputFile(root, key));
}

/** The session whose files have this name, given as `HOST/FILE` without an extension. */
export function readSessionFiles(root: string, name: string): StoredSession | null {
  const state = readState(`${root}/sessions/${name}.json`);
  return storedFrom(state, () => `${root}/output/${name}.jsonl`);
}

/** The `HOST/FILE` name of every stored session that passes `isWanted`. */
export function sessionFileNames(
  root: string,
  isWanted: (host: string, file: string) => boolean = () => true,
): Set<string> {
  const names = new Set<string>();
  for (const [folder, ending] of [["sessions", ".json"], ["output", ".jsonl"]] as const) {
    for (const host of list(`${root}/${folder}`).filter(isHostId)) {
      for (const file of list(`${root}/${folder}/${host}`)) {
        const name = file.slice(0, -ending.length);
        if (file.endsWith(ending) && isWanted(host, name)) names.add(`${host}/${name}`);
      }
    }
  }
  return names;
}

/** Every session that has a row. */
export function readStoredSessions(root: string): StoredSession[] {
  return [...sessionFileNames(root)].flatMap((name) => readSessionFiles(root, name) ?? []);
}
