// Forking a thread, or going back to edit a prompt, begins a new rollout file. The new file does
// not copy the earlier history. It points to an offset in the earlier file.

import { list, parentOf } from "../../base/files.ts";
import { DIRECTIVE_OPENING, STAND_DOWN } from "../../turn/wording.ts";
import { linesBackward, rowOf } from "../../base/json_lines.ts";
import { objectOf, textOf } from "../../base/json.ts";

/** Rollouts are filed by year, month and day. */
const FOLDER_DEPTH = 3;
const MAX_FILES = 50;

function findRollout(folder: string, id: string, depth = FOLDER_DEPTH): string | null {
  for (const name of list(folder).sort().reverse()) {
    const path = `${folder}/${name}`;
    const found = depth ? findRollout(path, id, depth - 1) : name.endsWith(`${id}.jsonl`) && path;
    if (found) return found;
  }
  return null;
}

/** Whether a rollout was started by rewinding a thread. */
export function isReverted(path: string | null): boolean {
  return /rollout-[^\\/]+_[^\\/]+$/.test(path ?? "");
}

/** Whether the directive is in force in the history that a rollout keeps, if that can be read. */
export function keepsDirective(rollout: string | null): boolean | undefined {
  let path = rollout;
  let end = Infinity;
  for (let files = 0; path && files < MAX_FILES; files++) {
    let first = "";
    for (const line of linesBackward(path, end)) {
      if (/"type": ?"compacted"/.test(line)) return false;
      const isContext = /"role": ?"developer"/.test(line);
      if (isContext && line.includes(STAND_DOWN)) return false;
      if (isContext && line.includes(DIRECTIVE_OPENING)) return true;
      first = line;
    }
    const { type, payload } = rowOf(first);
    if (type !== "session_meta") break;
    const base = objectOf(objectOf(payload).history_base);
    const id = textOf(base.thread_id);
    if (id === null) return false;
    path = findRollout(parentOf(parentOf(parentOf(parentOf(path)))), id);
    end = Number(base.end_byte_offset);
  }
  return undefined;
}
