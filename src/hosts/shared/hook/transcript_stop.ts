// Builds a stop event from the transcript, for hosts whose payload lacks the reply or garbles it.

import { type Clock, SYSTEM_CLOCK } from "../../../base/time.ts";
import { exemptionIn, roundsOf } from "../../../transcript/final.ts";
import type { TextStep, Turn } from "../../../transcript/model.ts";
import type { EventBase, StopEvent } from "../../../turn/event.ts";
import { readRecentTurns, UnreadableError } from "../../read.ts";

/** How long a host is given to write the reply to its transcript. */
export const FLUSH_TIMEOUT_MS = 1500;
const POLL_MS = 25;

/** A session's last turns; none while its transcript is missing or unreadable. */
export async function recentTurns(
  { host, transcript }: Pick<EventBase, "host" | "transcript">,
  count: number,
): Promise<Turn[]> {
  try {
    return transcript ? (await readRecentTurns(transcript, { host, count })).turns : [];
  } catch (error) {
    if (error instanceof UnreadableError) return [];
    throw error;
  }
}

/** Polls until the last turn is ready. Returns `null` on timeout. */
export async function awaitTurn(
  base: EventBase,
  isReady: (turn: Turn) => boolean,
  { timeoutMs = FLUSH_TIMEOUT_MS, clock = SYSTEM_CLOCK }: { timeoutMs?: number; clock?: Clock } =
    {},
): Promise<Turn | null> {
  const deadline = clock.now() + timeoutMs;
  for (;;) {
    const [turn] = await recentTurns(base, 1);
    if (turn && isReady(turn)) return turn;
    if (!base.transcript || clock.now() >= deadline) return null;
    await clock.pause(POLL_MS);
  }
}

/** Whether the model has ended its last step by itself, with no tool to run. */
export function isFinished({ end }: Turn): boolean {
  return end === "completed" || end === "token-limit";
}

/** Whether some hook has sent a turn back. */
export function wasSentBack({ steps }: Turn): boolean {
  return steps.some(({ kind }) => kind === "redrive");
}

/** The stop event for a turn. Without a turn, it has no text. */
export function stopAt(base: EventBase, turn: Turn | null, sentBack = false): StopEvent {
  const round = turn && roundsOf(turn).at(-1)!;
  const message = turn?.steps[round?.reply ?? -1] as TextStep | undefined;
  return {
    ...base,
    kind: "stop",
    reply: message?.text ?? null,
    messageId: message?.id ?? null,
    sentBack: sentBack || (turn !== null && wasSentBack(turn)),
    usedTool: round?.usedTool ?? false,
    exemption: turn && exemptionIn(turn),
    backgroundTasks: [],
  };
}
