// What Codex's payloads leave out, from the session's rollout file.

import { lastRow, readHead, rowsBackward } from "../../base/json_lines.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";

/** The first line is long, but names its originator early. */
const HEAD_BYTES = 8192;

/** How the running turn began. */
export function latestTask(path: string | null): Payload {
  return objectOf(lastRow(path, /"type": ?"(task|turn)_started"/).payload);
}

function originator(path: string): string {
  return /"originator": ?"([^"]*)"/.exec(readHead(path, HEAD_BYTES))?.[1] ?? "";
}

/** Whether a person is reading this turn. A session may be resumed the other way than it began. */
export function isAttended(path: string | null, task: Payload): boolean | null {
  // Only `codex exec --ephemeral` keeps no file.
  if (path === null) return false;
  const trigger = objectOf(task.turn_attribution).turn_trigger;
  if (trigger === "exec" || trigger === "user") return trigger === "user";
  const began = originator(path);
  if (/exec|sdk/.test(began)) return false;
  return /tui|cli|vscode|desktop/i.test(began) ? true : null;
}

/** Whether a tool was called since a hook sent the turn back. */
export function usedToolSinceRequest(path: string | null): boolean {
  for (const row of rowsBackward(path, /"type": ?"response_item"/)) {
    const { type, role } = objectOf(row.payload);
    if (role === "user") break;
    if (textOf(type)?.endsWith("_call")) return true;
  }
  return false;
}
