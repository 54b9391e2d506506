// Hooks import this file, so it is kept apart from the prune and its slower imports.

import { modifiedAt, readAt, unlessMissing } from "../base/files.ts";
import { DAY_MS } from "../base/time.ts";
import { decisionsFile, prunedFile } from "./layout.ts";

const HEAD_BYTES = 512;

function firstDecisionAt(root: string): number | null {
  using file = unlessMissing(() => Deno.openSync(decisionsFile(root)), null);
  const head = file ? new TextDecoder().decode(readAt(file, 0, HEAD_BYTES)) : "";
  return head ? Date.parse(/"ts": ?"([^"]+)"/.exec(head)?.[1] ?? "") || 0 : null;
}

/** Whether a day has passed since the last prune, or since the first decision if there was none. */
export function isPruneDue(root: string, now: number): boolean {
  return Math.abs(now - (modifiedAt(prunedFile(root)) ?? firstDecisionAt(root) ?? now)) >= DAY_MS;
}
