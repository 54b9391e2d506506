// Notices a rewind, which no command hook hears of and no file shows before the next prompt.
// 2.1.286 has no event for it either, so it is told by the conversation getting shorter.

import type { Engine } from "./api.ts";
import { runLauncher } from "./launcher.ts";

/** Looking oftener would cost an idle session too much. */
const POLL_MS = 4000;

/** The conversation as its latest turn left it. */
let left: { length: number; isRewound?: true; isReported?: true } | undefined;
let isWatching = false;

/** Notes that the conversation is about to change in another way. A compaction shortens it too. */
export function forgetLength(): void {
  left = undefined;
}

/** Whether the user has gone back to before the latest turn. */
export async function isRewound($: Engine): Promise<boolean> {
  const known = left;
  if (known && await $.session.turns() < known.length) known.isRewound = true;
  return known === left && known?.isRewound === true;
}

async function reportRewind($: Engine, onRewind: () => void): Promise<void> {
  if (!await isRewound($) || !left || left.isReported) return;
  left.isReported = true;
  onRewind();
  await runLauncher($, "signal", { hook_event_name: "Rewind" });
}

/** Notes the conversation's length. If it then falls, `onRewind` and `session/` are told. */
export async function watchLength($: Engine, onRewind: () => void): Promise<void> {
  const known = left = { length: 0 };
  known.length = await $.session.turns();
  if (isWatching || !known.length) return;
  isWatching = true;
  $.clock.every(POLL_MS, () => reportRewind($, onRewind).catch(() => {}));
}
