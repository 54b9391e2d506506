// Finds a turn's reply from the order of its steps.

import type { Turn } from "./model.ts";

/** The part of a turn up to one stop. A hook that sends the agent back starts another round. */
export interface Round {
  /** The index of the `redrive` step that opened it; `null` for the first round. */
  sentBackAt: number | null;
  /** Whether that step is our repair request. */
  ours: boolean;
  /** The index of its closing message: the last text with no tool call after it. */
  reply: number | null;
  /** Whether a tool was called in it. */
  usedTool: boolean;
}

/** A turn's rounds, in order. There is always at least one. */
export function roundsOf(turn: Pick<Turn, "steps">): Round[] {
  let round: Round = { sentBackAt: null, ours: false, reply: null, usedTool: false };
  const rounds = [round];
  turn.steps.forEach((step, index) => {
    if (step.kind === "text") round.reply = index;
    else if (step.kind === "tool") {
      round.reply = null;
      round.usedTool = true;
    } else if (step.kind === "redrive") {
      round = { sentBackAt: index, ours: step.ours, reply: null, usedTool: false };
      rounds.push(round);
    }
  });
  return rounds;
}

/** The step indexes of a turn's reply, and of our repair request and its reply. */
interface Final {
  /** The last message before our repair request, or the turn's last message if we sent none. */
  reply: number | null;
  /** Our repair request, if it was the last thing to send the agent back. */
  repairRequest: number | null;
  /** The last message after the repair request. */
  repairReply: number | null;
  /** Whether a tool was called after the repair request. */
  usedTool: boolean;
}

/** Finds a turn's reply and its repair reply. The text of an unfinished turn counts too. */
export function findFinal(turn: Pick<Turn, "steps">): Final {
  const rounds = roundsOf(turn);
  const { sentBackAt, ours, reply, usedTool } = rounds.at(-1)!;
  if (!ours) return { reply, repairRequest: null, repairReply: null, usedTool: false };
  const asked = rounds.findLast((round) => !round.ours)!;
  return { reply: asked.reply, repairRequest: sentBackAt, repairReply: reply, usedTool };
}

/** The text of the message at an index, or `null` if there is none. */
export function textAt(turn: Pick<Turn, "steps">, index: number | null): string | null {
  const step = index === null ? undefined : turn.steps[index];
  return step?.kind === "text" ? step.text : null;
}

/** What a transcript shows that exempts a turn from a repair request, if anything. */
export function exemptionIn({ end, plan }: Turn): "token-limit" | "plan" | null {
  if (end === "token-limit") return "token-limit";
  return plan ? "plan" : null;
}
