import { readActivities } from "./activity.ts";
import { outputFiles, type SessionKey } from "../store/layout.ts";
import { readLastRecord } from "../store/read.ts";
import { isHostId } from "../transcript/model.ts";
import type { Activity, OutputRecord } from "../turn/records.ts";

/** The last that the store holds on one session. */
export interface StoredSession extends SessionKey {
  cwd: string | null;
  transcript: string | null;
  record: OutputRecord | null;
  activity: Activity | null;
}

/** Whether a line that parses also has what a viewer reads from it. */
export function isShowable(record: OutputRecord): boolean {
  const { host, ts, reply, card } = record;
  return isHostId(host) && !Number.isNaN(Date.parse(ts)) && typeof reply === "string" &&
    (!card || typeof card.tldr === "string" && Array.isArray(card.questions));
}

/** Every session with a record or an activity, and the number of damaged lines passed over. */
export function readStoredSessions(root: string): { sessions: StoredSession[]; torn: number } {
  const sessions = new Map<string, StoredSession>();
  let torn = 0;
  for (const path of outputFiles(root)) {
    const { record, torn: skipped } = readLastRecord<OutputRecord>(path);
    torn += skipped;
    if (record && isShowable(record)) {
      const { host, session, cwd, transcript } = record;
      sessions.set(`${host}/${session}`, {
        host,
        session,
        cwd,
        transcript,
        record,
        activity: null,
      });
    } else if (record) torn++;
  }
  for (const { host, session, cwd, transcript, activity } of readActivities(root)) {
    const known = sessions.get(`${host}/${session}`);
    sessions.set(`${host}/${session}`, {
      host,
      session,
      cwd: cwd ?? known?.cwd ?? null,
      transcript: transcript ?? known?.transcript ?? null,
      record: known?.record ?? null,
      activity,
    });
  }
  return { sessions: [...sessions.values()], torn };
}
