import type { OutputRecord } from "../turn/records.ts";
import { readJson } from "../base/files.ts";
import { outputFiles, sessionFiles, type SessionKey } from "../store/layout.ts";
import { loggedSessions } from "../store/log.ts";
import { readLastRecord } from "../store/read.ts";

/** Every session that anything is held on. */
export function knownSessions(root: string): SessionKey[] {
  const traces = [
    ...loggedSessions(root),
    ...outputFiles(root).flatMap((path) => readLastRecord<OutputRecord>(path).record ?? []),
    ...sessionFiles(root).flatMap((path) => readJson<SessionKey>(path) ?? []),
  ];
  return [
    ...new Map(traces.map(({ host, session }) => [`${host} ${session}`, { host, session }]))
      .values(),
  ];
}
