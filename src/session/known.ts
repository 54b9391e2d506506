import type { Decision, OutputRecord } from "../turn/records.ts";
import { readJson } from "../base/files.ts";
import { decisionsFile, outputFiles, sessionFiles, type SessionKey } from "../store/layout.ts";
import { readLastRecord, readRecords } from "../store/read.ts";

/** Every session that anything is held on. */
export function knownSessions(root: string): SessionKey[] {
  const traces = [
    ...readRecords<Decision>(decisionsFile(root)).records,
    ...outputFiles(root).flatMap((path) => readLastRecord<OutputRecord>(path).record ?? []),
    ...sessionFiles(root).flatMap((path) => readJson<SessionKey>(path) ?? []),
  ];
  return [
    ...new Map(traces.map(({ host, session }) => [`${host} ${session}`, { host, session }]))
      .values(),
  ];
}
