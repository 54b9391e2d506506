// Which of a turn's messages is its reply, from the order of its steps alone.

import type { Turn } from "./model.ts";

/** A stretch of a turn that ends at a stop. A hook that sends the agent back starts another. */
export interface Round {
  /** The index of the `redrive` step that opened it; `null` for the first round. */
  request: number | null;
  /** Whether that step is our repair request. */
  ours: boolean;
  /** The index of its closing message: the last text with no tool call after it. */
  reply: number | null;
  /** Whether a tool was called in it. */
  usedTool: boolean;
}

/** A turn's rounds, in order. There is always at least one. */
export function roundsOf(turn: Pick<Turn, "steps">): Round[] {
  let round: Round = { request: null, ours: false, reply: null, usedTool: false };
  const rounds = [round];
  turn.steps.forEach((step, index) => {
    if (step.kind === "text") round.reply = index;
    else if (step.kind === "tool") {
      round.reply = null;
      round.usedTool = true;
    } else if (step.kind === "redrive") {
      round = { request: index, ours: step.ours, reply: null, usedTool: false };
      rounds.push(round);
    }
  });
  return rounds;
}

/** Where a turn's reply and our repair are, as indexes into its steps. */
interface Final {
  /** The closing message before our request, or the turn's last if we did not ask. */
  reply: number | null;
  /** Our request, if it was the last thing to send the agent back. */
  request: number | null;
  /** The closing message after that request. */
  answer: number | null;
  /** Whether a tool was called after that request. */
  usedTool: boolean;
}

/** Finds a turn's reply and the answer to our request. An unfinished turn's text counts too. */
export function findFinal(turn: Pick<Turn, "steps">): Final {
  const rounds = roundsOf(turn);
  const { request, ours, reply, usedTool } = rounds.at(-1)!;
  if (!ours) return { reply, request: null, answer: null, usedTool: false };
  const asked = rounds.findLast((round) => !round.ours)!;
  return { reply: asked.reply, request, answer: reply, usedTool };
}

/** The text of the message at an index, or `null` if there is none. */
export function textAt(turn: Pick<Turn, "steps">, index: number | null): string | null {
  const step = index === null ? undefined : turn.steps[index];
  return step?.kind === "text" ? step.text : null;
}
