// Tells `session/` what became of a prompt that was typed during a turn. The command hooks hear it
// typed, but not that it has joined the turn or been taken back, and so expect another turn.

import type { Engine } from "./api.ts";
import { runLauncher } from "./launcher.ts";

/** A prompt that is still queued starts its turn well within this. */
const NEXT_TURN_MS = 500;

let hasQueued = false;

/** Notes a prompt. One that names a turn was typed during it. */
export function notePrompt({ turnId }: { turnId?: string }): void {
  hasQueued ||= turnId !== undefined;
}

/** Reports the queue as empty if a turn has ended and no other follows. */
export async function reportQueue($: Engine): Promise<void> {
  if (!hasQueued) return;
  await $.clock.sleep(NEXT_TURN_MS);
  if ((await $.session.info()).state?.status !== "idle") return;
  hasQueued = false;
  await runLauncher($, "signal", { hook_event_name: "QueueEmpty" });
}
