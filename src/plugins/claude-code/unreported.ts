// Reports two changes that fire no command hook, and that the inbox would otherwise miss.

import type { Engine } from "./api.ts";
import { reportSignal } from "./launcher.ts";
import type { Conversation, State } from "./state.ts";

/** Polling more often would cost an idle session too much. */
const REWIND_POLL_MS = 4000;
/** A prompt that is still queued starts its turn well within this time. */
const NEXT_TURN_MS = 500;

/** Whether the user has rewound the latest turn. 2.1.286 has no event for it, so this counts. */
export async function isRewound($: Engine, conversation: Conversation): Promise<boolean> {
  const { length } = conversation;
  if (length && await $.session.turns() < length.prompts) length.isRewound = true;
  return length === conversation.length && length?.isRewound === true;
}

async function reportRewind($: Engine, state: State, onRewind: () => void): Promise<void> {
  const { conversation } = state;
  if (!await isRewound($, conversation) || conversation.length!.isReported) return;
  conversation.length!.isReported = true;
  onRewind();
  await reportSignal($, "Rewind");
}

/** Records the conversation's length. If it then shrinks, calls `onRewind` and reports it. */
export async function watchForRewind($: Engine, state: State, onRewind: () => void): Promise<void> {
  const length = state.conversation.length = { prompts: 0 };
  length.prompts = await $.session.turns();
  if (state.isWatchingForRewind || !length.prompts) return;
  state.isWatchingForRewind = true;
  $.clock.every(REWIND_POLL_MS, () => reportRewind($, state, onRewind).catch(() => {}));
}

/**
 * Reports an empty queue if a turn has ended and no other follows. The command hooks see a prompt
 * that is typed during a turn, but not that it has joined that turn or been taken back.
 */
export async function reportEmptyQueue($: Engine, conversation: Conversation): Promise<void> {
  if (!conversation.hasQueuedPrompt) return;
  await $.clock.sleep(NEXT_TURN_MS);
  if ((await $.session.info()).state?.status !== "idle") return;
  conversation.hasQueuedPrompt = false;
  await reportSignal($, "QueueEmpty");
}
