import { abandonRepair, isOverdue } from "../turn/repair.ts";
import { ORPHAN_MS } from "../turn/records.ts";
import type { PendingRepair } from "../turn/state.ts";
import { list, modifiedAt, readJson, remove } from "../base/files.ts";
import { scratchDir, scratchPrefix, type SessionKey } from "../store/layout.ts";
import { updateSession } from "../store/sessions.ts";

const SCRATCH_MS = 60 * 60_000;

/** Ends repairs with no reply after five minutes, and deletes scratch files older than an hour. */
export async function sweepScratch(root: string, now: number = Date.now()): Promise<void> {
  for (const name of list(scratchDir(root))) {
    const path = `${scratchDir(root)}/${name}`;
    const age = now - (modifiedAt(path) ?? now);
    const waiting = name.endsWith(".pending") && age >= ORPHAN_MS
      ? readJson<PendingRepair>(path)
      : null;
    if (waiting) {
      await updateSession(root, waiting.decision, ({ state, pending }) => {
        if (!pending || !isOverdue(pending, now)) {
          return { state, pending, entries: [], verdict: {} };
        }
        const entries = [abandonRepair(pending, "orphaned", now)];
        return { state, pending: null, entries, verdict: {} };
      });
    }
    if (age >= SCRATCH_MS) remove(path);
  }
}

/** Deletes the display batches of a session's unfinished messages. */
export function dropBatches(root: string, key: SessionKey): void {
  for (const name of list(scratchDir(root))) {
    if (name.startsWith(scratchPrefix(key)) && name.endsWith(".batches")) {
      remove(`${scratchDir(root)}/${name}`);
    }
  }
}
