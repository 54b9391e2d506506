// Facts that Kimi Code's payloads often leave out, read from the session's folder.

import type { Env } from "../../config/paths.ts";
import { list, modifiedAt, parentOf } from "../../base/files.ts";
import { lastRow, linesBackward, rowOf } from "../../base/json_lines.ts";
import { textOf } from "../../base/json.ts";
import { kimiDir } from "./folder.ts";

export const MAIN_AGENT = "main";

/** A subagent that has written nothing for this long was killed before it could end its turn. */
const ABANDONED_MS = 60 * 60_000;

/** The main agent's transcript. */
export function findWire(env: Env, session: string): string | null {
  for (const line of linesBackward(`${kimiDir(env)}/session_index.jsonl`)) {
    const row = line.includes(session) ? rowOf(line) : {};
    const folder = row.sessionId === session && textOf(row.sessionDir);
    if (folder) return `${folder}/agents/main/wire.jsonl`;
  }
  return null;
}

/** The ids of the subagents that are in the middle of a turn. */
export function runningSubagents(wire: string | null): string[] {
  const agents = wire && parentOf(parentOf(wire));
  return (agents ? list(agents) : []).filter((name) => {
    const path = `${agents}/${name}/wire.jsonl`;
    if (name === MAIN_AGENT || Date.now() - (modifiedAt(path) ?? 0) > ABANDONED_MS) return false;
    return lastRow(path, /"type": ?"turn\.(prompt|ended)"/).type !== "turn.ended";
  });
}

/** The latest permission mode that the transcript names, such as `manual` or `auto`. */
export function permissionMode(wire: string | null): string | null {
  return wire && textOf(lastRow(wire, /"type": ?"permission\.set_mode"/).mode);
}
