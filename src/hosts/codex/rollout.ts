// What Codex's payloads leave out, from the session's rollout file.

import { readAt } from "../../base/files.ts";
import { lastRow, rowsBackward } from "../shared/hook/backward.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";

/** The first line is long, but names its originator early. */
const HEAD_BYTES = 8192;

/** How the running turn began. */
export function latestTask(path: string | null): Payload {
  return objectOf(lastRow(path, /"type": ?"(task|turn)_started"/).payload);
}

function originator(path: string): string {
  try {
    using file = Deno.openSync(path);
    const head = new TextDecoder().decode(readAt(file, 0, HEAD_BYTES));
    return /"originator": ?"([^"]*)"/.exec(head)?.[1] ?? "";
  } catch {
    return "";
  }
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
