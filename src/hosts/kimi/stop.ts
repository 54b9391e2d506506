import { roundsOf, textAt } from "../../transcript/final.ts";
import type { Turn } from "../../transcript/model.ts";
import type { EventBase, HostEvent, StopEvent } from "../../turn/event.ts";
import type { Pending } from "../../turn/state.ts";
import {
  awaitTurn,
  FLUSH_PATIENCE_MS,
  isFinished,
  recentTurns,
  stopAt,
  wasSentBack,
} from "../shared/hook/transcript_stop.ts";
import { runningSubagents } from "./session.ts";

/** A subagent's stop never finds the main agent ready, and waits out all of this. */
const SUBAGENT_PATIENCE_MS = 500;

/** The host closes a turn only once our hook has returned, and fires no stop after a request. */
function isStopping(turn: Turn): boolean {
  return isFinished(turn) && !turn.closed && !wasSentBack(turn);
}

/** The main agent's stop, or `null` for a subagent's. Their payloads are the same. */
export async function stopOf(base: EventBase): Promise<StopEvent | null> {
  const shared = runningSubagents(base.transcript).length > 0;
  const turn = await awaitTurn(base, isStopping, shared ? SUBAGENT_PATIENCE_MS : FLUSH_PATIENCE_MS);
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
    // A turn that the host began itself passes no prompt hook, and so is not counted.
    turn: turn.origin === "system" ? turn.id : null,
    // This may be a subagent's stop, arriving beside the main agent's. A request would go to the
    // subagent, and its card would replace the result that it hands back.
    exemption: stop.exemption ?? (subagents.length ? "host-cannot-ask" : null),
    backgroundTasks: subagents,
  };
}

/** What became of a request, or `null` while the agent is still at it. */
export async function repairEvent({ text, record, decision }: Pending): Promise<HostEvent | null> {
  const { host, session, cwd, transcript } = record;
  const { turn: name, model } = decision;
  const base = { host, session, cwd, transcript, turn: name, attended: true, model };
  const turn = (await recentTurns(base, 2)).findLast((turn) => {
    const reply = textAt(turn, roundsOf(turn)[0]!.reply);
    // Where no text may be held, its length is all that is known of the reply.
    return text ? reply === text : reply?.length === decision.inputChars;
  });
  if (!turn) return null;
  if (turn.end === "interrupted" || turn.end === "error") {
    return { ...base, kind: "signal", signal: turn.end };
  }
  return isFinished(turn) && wasSentBack(turn) ? stopAt(base, turn) : null;
}
