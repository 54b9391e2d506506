import { HOST_IDS, type HostId } from "../transcript/model.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { list } from "../base/files.ts";

/** Names one session. */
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

/** Everything that we keep in the state folder. */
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

/** A file name for an id that a host chose, which may be long or look like a path. */
export function safeName(id: string): string {
  if (id.length <= MAX_NAME && /^\w[\w-]*$/.test(id)) return id;
  return `${id.slice(0, 40).replace(/\W/g, "_")}~${fingerprint(id)}`;
}

/** The decisions log. */
export function decisionsFile(root: string): string {
  return `${root}/${DECISIONS_NAME}`;
}

/** A session's sanitized output. */
export function outputFile(root: string, { host, session }: SessionKey): string {
  return `${root}/output/${host}/${safeName(session)}.jsonl`;
}

/** A session's turn state, which holds no text. */
export function sessionFile(root: string, { host, session }: SessionKey): string {
  return `${root}/sessions/${host}/${safeName(session)}.json`;
}

/** Where text waits while a turn needs it. */
export function scratchDir(root: string): string {
  return `${root}/scratch`;
}

/** What the names of all of a session's scratch files start with. */
export function scratchPrefix({ host, session }: SessionKey): string {
  return `${host}.${safeName(session)}.`;
}

/** A reply that awaits its repair. */
export function pendingFile(root: string, key: SessionKey): string {
  return `${scratchDir(root)}/${scratchPrefix(key)}pending`;
}

/** The display batches of a message that is streaming. */
export function batchesFile(root: string, key: SessionKey, message: string): string {
  return `${scratchDir(root)}/${scratchPrefix(key)}${fingerprint(message)}.batches`;
}

/** Exists while the host holds a session at a permission prompt or a question. */
export function heldFile(root: string, { host, session }: SessionKey): string {
  return `${root}/held/${host}.${safeName(session)}`;
}

/** Claude Code's module has this written after each turn, which shows `doctor` that it runs. */
export function moduleFile(root: string): string {
  return `${root}/module.json`;
}

/** Its time of change is when the records were last pruned. */
export function prunedFile(root: string): string {
  return `${root}/pruned`;
}

/** Held by whoever is rewriting files of records. */
export function compactLock(root: string): string {
  return `${root}/locks/compact`;
}

/** Held for each append to the records, and while the prune swaps a file. */
export function recordsLock(root: string): string {
  return `${root}/locks/records`;
}

/** Held while a session's state is read and rewritten. Sessions share a fixed set of files. */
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
