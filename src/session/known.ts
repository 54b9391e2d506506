import type { OutputRecord } from "../turn/records.ts";
import { readJson } from "../base/files.ts";
import { outputFiles, sessionFiles, type SessionKey } from "../store/layout.ts";
import { loggedSessions } from "../store/log.ts";
import { readLastRecord } from "../store/read.ts";

/** Every session that appears in the log, an output file or a state file. */
export function knownSessions(root: string): SessionKey[] {
  const mentions = [
    ...loggedSessions(root),
    ...outputFiles(root).flatMap((path) => readLastRecord<OutputRecord>(path).record ?? []),
    ...sessionFiles(root).flatMap((path) => readJson<SessionKey>(path) ?? []),
  ];
  return [
    ...new Map(mentions.map(({ host, session }) => [`${host} ${session}`, { host, session }]))
      .values(),
  ];
}
