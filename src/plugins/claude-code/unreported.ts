// Reports two changes that fire no command hook, and that the inbox would otherwise miss.

import type { Engine } from "./api.ts";
import { reportSignal } from "./launcher.ts";
import type { Conversation, ConversationEnd, State } from "./state.ts";

/** Polling more often would cost an idle session too much. */
const REWIND_POLL_MS = 4000;
/** A prompt that is still queued starts its turn well within this time. */
const NEXT_TURN_MS = 500;

/** The id of the conversation's last row, or `""` if it has none. 2.1.286 does not give it. */
async function lastRowId($: Engine): Promise<string | undefined> {
  try {
    const row = (await $.session.messages({ last: 1 })).at(-1);
    return row ? row.uuid : "";
  } catch {
    return undefined;
  }
}

async function noteEnd($: Engine, end: ConversationEnd): Promise<void> {
  [end.prompts, end.row] = await Promise.all([$.session.turns(), lastRowId($)]);
}

/** Whether the recorded end has left the conversation. Without its id, the prompts are counted. */
async function hasLost($: Engine, end: ConversationEnd): Promise<boolean> {
  if (!end.row) return await $.session.turns() < end.prompts;
  const last = await lastRowId($);
  if (last === end.row || last === end.laterRow) return false;
  const isKept = (await $.session.messages()).some(({ uuid }) => uuid === end.row);
  if (isKept) end.laterRow = last;
  return !isKept;
}

/** Whether the user has rewound the latest turn, or removed it with "Summarize from here". */
export async function isRewound($: Engine, conversation: Conversation): Promise<boolean> {
  const { end } = conversation;
  const wasRemoved = end !== undefined && (end.isRewound || await hasLost($, end));
  return wasRemoved && end === conversation.end;
}

async function reportRewind($: Engine, state: State, onRewind: () => void): Promise<void> {
  const { end } = state.conversation;
  if (!end || !await hasLost($, end) || end !== state.conversation.end) return;
  end.isRewound = true;
  onRewind();
  // The user may go back again, so the new end is watched too.
  await noteEnd($, end);
  await reportSignal($, "Rewind", { last_row: end.row });
}

/** Records where the conversation ends. If that is removed, calls `onRewind` and reports it. */
export async function watchForRewind($: Engine, state: State, onRewind: () => void): Promise<void> {
  const end = state.conversation.end = { prompts: 0 };
  await noteEnd($, end);
  if (state.isWatchingForRewind || !end.prompts) return;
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
