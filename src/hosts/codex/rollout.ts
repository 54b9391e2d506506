// Reads what Codex's hook payloads leave out from the session's rollout file.

import { lastRow, readHead, rowsBackward } from "../../base/json_lines.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";

/** The first line is long, but names its originator early. */
const HEAD_BYTES = 8192;

/** The event that started the running turn. */
export function latestTask(path: string | null): Payload {
  return objectOf(lastRow(path, /"type": ?"(task|turn)_started"/).payload);
}

/** Turn triggers that show whether a person or a program sent the prompt. */
const PERSON_TRIGGER = /^(user|composer)(_|$)/;
const MACHINE_TRIGGER = /^(exec|automation|mcp_event)(_|$)/;
/** Any client may choose its own name, so these match whole names or words. */
const OWN_APP = /^codex[ _-](tui|cli_rs|vscode|(\w+[ _-])?desktop)$/i;
const SCRIPT_WORD = /\b(exec|sdk|script|ci)\b/i;
const EDITOR_WORD = /\b(acp|zed|jetbrains|intellij|xcode|neovim|nvim|emacs)\b/i;

/** Whether a person is reading this turn. A scripted session can be resumed in a window. */
export function isAttended(path: string | null, task: Payload): boolean | null {
  // Only `codex exec --ephemeral` keeps no file.
  if (path === null) return false;
  const trigger = textOf(objectOf(task.turn_attribution).turn_trigger) ?? "";
  if (PERSON_TRIGGER.test(trigger)) return true;
  if (MACHINE_TRIGGER.test(trigger)) return false;
  const head = readHead(path, HEAD_BYTES);
  if (/"thread_source": ?"automation"/.test(head)) return false;
  const client = /"originator": ?"([^"]*)"/.exec(head)?.[1] ?? "";
  const words = client.replaceAll("_", " ");
  if (SCRIPT_WORD.test(words)) return false;
  return OWN_APP.test(client) || EDITOR_WORD.test(words) || null;
}

/** Whether the user stopped the latest turn with Esc. */
export function wasInterrupted(path: string | null): boolean {
  const { payload } = lastRow(path, /"type": ?"(task_started|turn_started|turn_aborted)"/);
  return objectOf(payload).type === "turn_aborted";
}

/** The plan that the running turn has proposed. The Stop payload's message leaves it out. */
export function proposedPlan(path: string | null): string | null {
  const { item } = objectOf(lastRow(path, /"type": ?"(Plan|task_started|turn_started)"/).payload);
  return textOf(objectOf(item).text);
}

/** Whether a tool was called since the repair request. */
export function usedToolSinceRepairRequest(path: string | null): boolean {
  for (const row of rowsBackward(path, /"type": ?"response_item"/)) {
    const { type, role } = objectOf(row.payload);
    if (role === "user") break;
    if (textOf(type)?.endsWith("_call")) return true;
  }
  return false;
}
