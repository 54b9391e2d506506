// What the store holds on sessions: one small file each, and their records where that is missing.

import { list, readJson } from "../base/files.ts";
import { outputFile, sessionFile, type SessionKey } from "../store/layout.ts";
import { readLastRecord, readRecords } from "../store/read.ts";
import { isHostId } from "../transcript/model.ts";
import type { Activity, Dialog } from "../turn/activity.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { SessionState } from "../turn/state.ts";
import { advance, blankActivity } from "./machine.ts";
import { replyRef } from "./status.ts";

/** One session, as its hooks left it. */
export interface StoredSession extends SessionKey, Partial<Omit<SessionState, keyof SessionKey>> {
  cwd: string | null;
  transcript: string | null;
  activity: Activity;
  /** Its last record, if that had to be read, and the damaged lines that were passed over. */
  last?: LastRecord;
}

/** A record, and how many damaged lines follow it. */
interface LastRecord {
  record: OutputRecord | null;
  torn: number;
}

/** Whether a line that parses also has what a viewer reads from it. */
export function isShowable(record: OutputRecord): boolean {
  const { host, ts, reply, card } = record;
  return isHostId(host) && !Number.isNaN(Date.parse(ts)) && typeof reply === "string" &&
    (!card || typeof card.tldr === "string" && Array.isArray(card.questions));
}

function lastRecordIn(path: string): LastRecord {
  const { record, torn } = readLastRecord<OutputRecord>(path);
  return !record || isShowable(record) ? { record, torn } : { record: null, torn: torn + 1 };
}

/** A session's record with some id, or without one its last. */
export function readRecord(root: string, stored: StoredSession, id?: string): LastRecord {
  const path = outputFile(root, stored);
  const last = stored.last ?? lastRecordIn(path);
  if (id === undefined || last.record?.id === id) return last;
  const record = readRecords<OutputRecord>(path).records.find((record) => record.id === id);
  return { record: record && isShowable(record) ? record : null, torn: last.torn };
}

/** What version 0.1.0 kept: the last thing seen, to be set against the time of the last record. */
type Sighting = { state: "working" | "idle" | "error" | Dialog["kind"]; ts: string };

function fromSighting(state: SessionState | null, record: OutputRecord | null): Activity | null {
  const seen = state?.activity as Sighting | null | undefined;
  const ts = record?.ts ?? seen?.ts;
  if (!ts) return null;
  const reply = record && replyRef(record);
  const stop = { kind: "stop", turn: null, ts, reply, repairing: record?.pending } as const;
  const stopped = advance(blankActivity(ts), stop);
  if (!seen) return stopped;
  const since = record ? Date.parse(seen.ts) - Date.parse(ts) : 1;
  // Another turn than the record's was cut short after it, so its card has been answered.
  const wasCutShort = since > 0 && state?.cutShort && state.cutShort !== record?.turn;
  if (seen.state === "idle" && !wasCutShort) return { ...stopped, ts: seen.ts };
  if (since < 0 || (since === 0 && seen.state === "working")) return stopped;
  const when = { turn: null, ts: seen.ts };
  const working = advance(stopped, { ...when, kind: "prompt", by: "user", print: null });
  if (seen.state === "working") return working;
  if (seen.state === "idle") return advance(working, { ...when, kind: "interrupted" });
  if (seen.state === "error") return advance(working, { ...when, kind: "error" });
  const dialog = { kind: seen.state, tool: null, call: null, agent: null };
  return advance(working, { ...when, kind: "dialog", dialog });
}

function isWhole(activity: Activity | null | undefined): activity is Activity {
  return Array.isArray(activity?.dialogs) && Array.isArray(activity.pastTurns);
}

/** A session from its state, completed from its records if that is missing or from 0.1.0. */
function storedFrom(state: SessionState | null, output: () => string): StoredSession | null {
  if (state && isWhole(state.activity)) return state as StoredSession;
  const last = lastRecordIn(output());
  const activity = fromSighting(state, last.record);
  const known = state ?? last.record;
  if (!known || !activity) return null;
  const { host, session } = known;
  const cwd = known.cwd ?? last.record?.cwd ?? null;
  const transcript = known.transcript ?? last.record?.transcript ?? null;
  return { ...state, host, session, cwd, transcript, activity, last };
}

/** A session's activity in today's format, for whoever is about to change it. */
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

/** The session whose files go by a name, which is `HOST/FILE` without an ending. */
export function readSessionFiles(root: string, name: string): StoredSession | null {
  const state = readState(`${root}/sessions/${name}.json`);
  return storedFrom(state, () => `${root}/output/${name}.jsonl`);
}

/** The name of every session's files. */
export function sessionFileNames(root: string): Set<string> {
  const names = new Set<string>();
  for (const [folder, ending] of [["sessions", ".json"], ["output", ".jsonl"]] as const) {
    for (const host of list(`${root}/${folder}`).filter(isHostId)) {
      for (const file of list(`${root}/${folder}/${host}`)) {
        if (file.endsWith(ending)) names.add(`${host}/${file.slice(0, -ending.length)}`);
      }
    }
  }
  return names;
}

/** Every session that has a row. */
export function readStoredSessions(root: string): StoredSession[] {
  return [...sessionFileNames(root)].flatMap((name) => readSessionFiles(root, name) ?? []);
}
