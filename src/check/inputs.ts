// Finds the files that `check` reads.

import type { Env } from "../config/paths.ts";
import { filesUnder, findTranscripts } from "../hosts/shared/transcript/find.ts";
import type { HostId } from "../transcript/model.ts";
import { tryStat } from "../base/files.ts";

export interface Input {
  path: string;
  /** `null` for standard input, a pipe, or a path that cannot be read. */
  size: number | null;
  /** Whether the user named this very file. */
  named: boolean;
  /** Whether to report it if it turns out not to be a transcript. */
  expected: boolean;
}

const TRANSCRIPT_NAME = /\.(jsonl?|ndjson|zst|db)$/i;
/** What hosts keep beside their transcripts. */
const SIDECAR_NAME = /(\.meta\.json|\.runtime\.json|[\\/](state\.json|session_index\.jsonl))$/;

function stat(path: string): Deno.FileInfo | null {
  return path === "-" ? null : tryStat(path);
}

function inputOf(path: string, named: boolean): Input {
  const info = stat(path);
  const expected = named || (TRANSCRIPT_NAME.test(path) && !SIDECAR_NAME.test(path));
  return { path, size: info?.isFile ? info.size : null, named, expected };
}

/** The files at or under some paths, each once. In a folder, any file may be a transcript. */
export function namedInputs(paths: string[]): Input[] {
  const files = new Set(paths.flatMap((path) => path === "-" ? [path] : [...filesUnder(path)]));
  const named = new Set(paths);
  return Array.from(files, (path) => inputOf(path, named.has(path)));
}

/** The hosts' own transcripts, without those last written before `since`. */
export function foundInputs(
  env: Env,
  { host, since = 0 }: { host?: HostId; since?: number },
): Input[] {
  // A database's newest rows may be in its write-ahead log.
  const mayBeRecent = (path: string): boolean =>
    !since || path.endsWith(".db") || (stat(path)?.mtime?.getTime() ?? since) >= since;
  return findTranscripts(env, host).filter(mayBeRecent).map((path) => inputOf(path, false));
}
