// Questions about the decisions log.

import { unlessMissing } from "../base/files.ts";
import { eachLine } from "../base/lines.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { decisionsFile, isSameSession, outputFile, type SessionKey } from "./layout.ts";
import { parseRecord, readLastRecord, type Records } from "./read.ts";
import { type Query, sortedRecords } from "./select.ts";
import { readState } from "./sessions.ts";

/** Finds a line's host and session as we write them, without parsing the line. */
const SESSION_FIELDS = /"host":"[^"]*","session":"[^"\\]*"/;

/** A query for the decisions of some sessions. */
export function ofSessions(
  keys: SessionKey[],
): Required<Pick<Query<Decision>, "mayBeWanted" | "isWanted">> {
  // JSON may escape any other character, so only the plain start of an id is searched for.
  const starts = keys.map(({ session }) => /^[\w-]*/.exec(session)![0]);
  return {
    mayBeWanted: (line) => starts.some((start) => line.includes(start)),
    isWanted: (decision) => keys.some((key) => isSameSession(key, decision)),
  };
}

/** One session's decisions, oldest first. */
export function sessionDecisions(root: string, key: SessionKey): Records<Decision> {
  let torn = 0;
  const records = sortedRecords([decisionsFile(root)], {
    ...ofSessions([key]),
    order: "oldest first",
    onDamagedLine: () => torn++,
  }).toArray();
  return { records, torn };
}

/** The decisions from a time on, oldest first. The time is in epoch milliseconds. */
export function decisionsSince(root: string, since: number): Generator<Decision> {
  return sortedRecords([decisionsFile(root)], { since, order: "oldest first" });
}

/** Each session's first decision that passes a test. */
export function firstDecisions(
  root: string,
  counts: (decision: Decision) => boolean = () => true,
): Decision[] {
  using file = unlessMissing(() => Deno.openSync(decisionsFile(root)), null);
  const firsts = new Map<string, Decision>();
  function take(line: string): void {
    if (firsts.has(SESSION_FIELDS.exec(line)?.[0] ?? "")) return;
    const decision = parseRecord<Decision>(line);
    if (!decision || !counts(decision)) return;
    const fields = JSON.stringify({ host: decision.host, session: decision.session }).slice(1, -1);
    if (!firsts.has(fields)) firsts.set(fields, decision);
  }
  if (file) take(eachLine(file, 0, take).rest);
  return [...firsts.values()];
}

/** Every session that the log names. */
export function loggedSessions(root: string): SessionKey[] {
  return firstDecisions(root).map(({ host, session }) => ({ host, session }));
}

/** Returns a function that looks up a session's folder, which its decisions do not hold. */
export function sessionFolders(root: string): (key: SessionKey) => string | null {
  const folders = new Map<string, string | null>();
  return (key) => {
    const name = `${key.host} ${key.session}`;
    if (folders.has(name)) return folders.get(name) ?? null;
    const folder = readState(root, key).cwd ??
      readLastRecord<OutputRecord>(outputFile(root, key)).record?.cwd ?? null;
    folders.set(name, folder);
    return folder;
  };
}
