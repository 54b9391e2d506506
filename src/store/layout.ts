import { HOST_IDS, type HostId } from "../transcript/model.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { list } from "../base/files.ts";

/** Identifies a session. */
export interface SessionKey {
  host: HostId;
  session: string;
}

/** Whether two keys name the same session. */
export function isSameSession(a: SessionKey, b: SessionKey): boolean {
  return a.host === b.host && a.session === b.session;
}

/** The file name of the decisions log. */
export const DECISIONS_NAME = "decisions.jsonl";

/** The names in the state folder that a purge deletes. Only 0.2.0 wrote `decisions.index`. */
export const STORE_NAMES = [
  "decisions.jsonl",
  "decisions.jsonl.tmp",
  "decisions.index",
  "output",
  "sessions",
  "scratch",
  "held",
  "locks",
  "alerts",
  "pruned",
  "module.json",
  "rewrite-spend.json",
];

const MAX_NAME = 120;

/** A file name for a host's id, which may be too long or contain path separators. */
export function safeName(id: string): string {
  if (id.length <= MAX_NAME && /^\w[\w-]*$/.test(id)) return id;
  return `${id.slice(0, 40).replace(/\W/g, "_")}~${fingerprint(id)}`;
}

/** The decisions log. */
export function decisionsFile(root: string): string {
  return `${root}/${DECISIONS_NAME}`;
}

/** A session's stored replies and cards. */
export function outputFile(root: string, { host, session }: SessionKey): string {
  return `${root}/output/${host}/${safeName(session)}.jsonl`;
}

/** A session's state. It contains no text of prompts or replies. */
export function sessionFile(root: string, { host, session }: SessionKey): string {
  return `${root}/sessions/${host}/${safeName(session)}.json`;
}

/** The folder for temporary files, which last only as long as a turn. */
export function scratchDir(root: string): string {
  return `${root}/scratch`;
}

/** The prefix of the names of a session's scratch files. */
export function scratchPrefix({ host, session }: SessionKey): string {
  return `${host}.${safeName(session)}.`;
}

/** A reply that is waiting for its repair reply. */
export function pendingFile(root: string, key: SessionKey): string {
  return `${scratchDir(root)}/${scratchPrefix(key)}pending`;
}

/** The display batches of a message that is streaming. */
export function batchesFile(root: string, key: SessionKey, message: string): string {
  return `${scratchDir(root)}/${scratchPrefix(key)}${fingerprint(message)}.batches`;
}

/** The text of a session's open dialogs or its error. The file exists only while there is one. */
export function heldFile(root: string, { host, session }: SessionKey): string {
  return `${root}/held/${host}.${safeName(session)}`;
}

/** Updated after each turn that Claude Code's module handles, so `doctor` can tell that it runs. */
export function moduleFile(root: string): string {
  return `${root}/module.json`;
}

/** An empty file. Its modification time is when the records were last pruned. */
export function prunedFile(root: string): string {
  return `${root}/pruned`;
}

/** The lock for rewriting files of records. */
export function compactLock(root: string): string {
  return `${root}/locks/compact`;
}

/** The lock for appending a record, or for replacing a file of records with its copy. */
export function recordsLock(root: string): string {
  return `${root}/locks/records`;
}

/** The lock for updating a session's state. Sessions share a fixed number of lock files. */
export function sessionLock(root: string, { session }: SessionKey): string {
  return `${root}/locks/session-${fingerprint(session).at(-1)}`;
}

function filesPerHost(dir: string, ending: string, hosts: readonly HostId[] = HOST_IDS): string[] {
  return HOST_IDS.filter((host) => hosts.includes(host)).flatMap((host) =>
    list(`${dir}/${host}`).filter((name) => name.endsWith(ending))
      .map((name) => `${dir}/${host}/${name}`)
  );
}

/** The output file of every session, or of those on some hosts. */
export function outputFiles(root: string, hosts?: HostId[]): string[] {
  return filesPerHost(`${root}/output`, ".jsonl", hosts);
}

/** Every session's state file. */
export function sessionFiles(root: string): string[] {
  return filesPerHost(`${root}/sessions`, ".json");
}
