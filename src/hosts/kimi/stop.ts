// Kimi Code 2.1.0 runs the Stop hook before the turn ends, and gives it neither the reply nor the
// agent. 2.11.1 runs it after the turn has ended, and gives it both.

import { type Payload, textOf } from "../../base/json.ts";
import type { Clock } from "../../base/time.ts";
import { roundsOf, textAt } from "../../transcript/final.ts";
import type { Turn } from "../../transcript/model.ts";
import type { EventBase, HostEvent, SignalEvent, StopEvent } from "../../turn/event.ts";
import type { PendingRepair } from "../../turn/state.ts";
import {
  awaitTurn,
  FLUSH_TIMEOUT_MS,
  isFinished,
  recentTurns,
  stopAt,
  wasSentBack,
} from "../shared/hook/transcript_stop.ts";
import { runningSubagents } from "./session.ts";

/** How long to wait for a row that may never come, as at a subagent's stop. */
const SHORT_WAIT_MS = 500;

/** 2.1.0 closes a turn only after the hook has returned, and fires no stop after a repair reply. */
function isStopping(turn: Turn): boolean {
  return isFinished(turn) && !turn.closed && !wasSentBack(turn);
}

/** A turn that the host began runs no prompt hook, so counting prompts would not identify it. */
function idOf(turn: Turn | undefined): string | null {
  return turn?.origin === "system" ? turn.id : null;
}

/** The main agent's stop on 2.11.1, or `null` if the user has already begun the next turn. */
export async function stopAfterTurn(base: EventBase, payload: Payload): Promise<StopEvent | null> {
  const [turn] = await recentTurns(base, 1);
  const reply = textOf(payload.response_text);
  const sentBack = payload.stop_hook_active === true;
  const stop = stopAt(base, turn && isFinished(turn) ? turn : null, sentBack);
  if (turn?.end === "open" && reply !== null) {
    const [earlier] = await recentTurns(base, 2);
    if (earlier?.id !== turn.id && stopAt(base, earlier ?? null).reply === reply) return null;
  }
  return {
    ...stop,
    turn: idOf(turn),
    // The payload's text keeps cards working if the transcript's format changes.
    reply: stop.reply ?? reply,
    backgroundTasks: runningSubagents(base.transcript),
  };
}

/** The main agent's stop on 2.1.0, or `null` for a subagent's, which has the same payload. */
export async function stopDuringTurn(base: EventBase, clock?: Clock): Promise<StopEvent | null> {
  const shared = runningSubagents(base.transcript).length > 0;
  const timeoutMs = shared ? SHORT_WAIT_MS : FLUSH_TIMEOUT_MS;
  const turn = await awaitTurn(base, isStopping, { timeoutMs, clock });
  const subagents = runningSubagents(base.transcript);
  if (!turn) {
    const [latest] = await recentTurns(base, 1);
    const delegating = latest?.end === "open" &&
      latest.steps.some((step) => step.kind === "tool" && step.subagent && step.result === null);
    return shared || subagents.length || delegating ? null : stopAt(base, null);
  }
  const stop = stopAt(base, turn);
  return {
    ...stop,
    turn: idOf(turn),
    // This may be a subagent's stop, arriving beside the main agent's. A repair request would go
    // to the subagent, whose card would replace the result that it returns.
    exemption: stop.exemption ?? (subagents.length ? "host-cannot-ask" : null),
    backgroundTasks: subagents,
  };
}

/** An error with its cause from the transcript. The payload does not have the HTTP status. */
export async function withCause(event: SignalEvent): Promise<SignalEvent> {
  if (event.error?.cause !== "other") return event;
  const turn = await awaitTurn(event, ({ error }) => error !== undefined, {
    timeoutMs: SHORT_WAIT_MS,
  });
  return turn ? { ...event, error: turn.error } : event;
}

/** The event that ended a repair request, or `null` while the agent is still replying. */
export async function repairEvent(
  { text, record, decision }: PendingRepair,
): Promise<HostEvent | null> {
  const { host, session, cwd, transcript } = record;
  const { turn: name, model } = decision;
  const base = { host, session, cwd, transcript, turn: name, attended: true, model };
  const turn = (await recentTurns(base, 2)).findLast((turn) => {
    const reply = textAt(turn, roundsOf(turn)[0]!.reply);
    // With "output": "off", only the length of the reply was stored.
    return text ? reply === text : reply?.length === decision.inputChars;
  });
  if (!turn) return null;
  if (turn.end === "interrupted" || turn.end === "error") {
    return { ...base, kind: "signal", signal: turn.end };
  }
  return isFinished(turn) && wasSentBack(turn) ? stopAt(base, turn) : null;
}
