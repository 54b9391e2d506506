import { tryStat } from "../../base/files.ts";
import { rowsBackward } from "../../base/json_lines.ts";

/** All sessions share one index file, so it is cached until it changes. */
let index: { version: string; names: Map<unknown, unknown> } | undefined;

/** A thread's name, from the index in the Codex folder that holds its rollout. */
export function threadName(rollout: string, session: string): unknown {
  const path = rollout.replace(/^(.*[\\/])(archived_)?sessions[\\/].*/, "$1session_index.jsonl");
  const file = path === rollout ? null : tryStat(path);
  if (!file) return null;
  const version = `${path} ${file.size} ${file.mtime?.getTime()}`;
  if (index?.version !== version) {
    const rows = [...rowsBackward(path, /"thread_name"/)].reverse();
    index = { version, names: new Map(rows.map((row) => [row.id, row.thread_name])) };
  }
  return index.names.get(session);
}
