// What the stop hook makes of a turn, worked out afterwards from its transcript.

import { processReply } from "../card/process.ts";
import type { CardOptions, Result } from "../card/types.ts";
import { type Round, roundsOf, textAt } from "../transcript/final.ts";
import type { TextStep, Turn } from "../transcript/model.ts";
import { earlierCard, isSlight, messagesBefore } from "./closing.ts";
import { joinRepair } from "./join.ts";

/** A turn's final reply under the card rules. */
export interface JudgedTurn {
  /** As the stop hook would have recorded it, with a repair's card attached. */
  result: Result;
  /** The reply's index in the turn's steps. */
  step: number;
  /** The reply's line in the file. */
  line: number;
  /** Whether the agent was asked for a repair in this turn. */
  asked: boolean;
  /** Whether the reply came after a hook sent the turn back, when no repair can be asked. */
  sentBack: boolean;
  /** The steps that are only a repair: each request, each reply to it, and an afterword. */
  repairSteps: number[];
  /** What the agent sent with a repair besides the card, or after its card. */
  repairReply: string;
}

/** A round, and the index after its last step: `0` if it never reached a stop. */
interface Stretch extends Round {
  end: number;
}

function judgeReply(turn: Turn, round: Stretch, options: CardOptions): JudgedTurn | null {
  const steps = isSlight(textAt(turn, round.reply)) ? messagesBefore(turn.steps, round.end) : [];
  const earlier = round.usedTool ? earlierCard(steps.map((step) => textAt(turn, step)!)) : null;
  const step = earlier ? steps[earlier.at]! : round.reply;
  if (step === null) return null;
  const { text, line } = turn.steps[step] as TextStep;
  return {
    result: processReply(text, options),
    step,
    line,
    asked: false,
    sentBack: false,
    repairSteps: steps.filter((later) => later > step),
    repairReply: earlier?.after ?? "",
  };
}

/** Carries the judgement so far through one more round. */
function judgeRound(
  before: JudgedTurn | null,
  { turn, round, options }: { turn: Turn; round: Stretch; options: CardOptions },
): JudgedTurn | null {
  const due = Boolean(before?.result.repair);
  const repaired = before && (round.ours || due)
    ? joinRepair({
      firstReply: textAt(turn, before.step)!,
      answer: textAt(turn, round.reply) ?? "",
      usedTool: round.usedTool,
    }, options)
    : null;
  // Where a repair was due and we were active, we asked at that stop, whatever the host kept of it.
  const ours = round.ours || (due && (turn.directed || repaired?.kind === "card"));
  const repairSteps = before?.repairSteps ?? [];
  if (ours) repairSteps.push(round.request!);
  const asked = ours || Boolean(before?.asked);

  if (before && repaired && ours) {
    if (round.reply !== null) repairSteps.push(round.reply);
    const repairReply = repaired.repairReply || before.repairReply;
    return { ...before, asked, repairReply, result: repaired.result };
  }
  const next = judgeReply(turn, round, options);
  if (!next) return before && (ours || !round.usedTool) ? { ...before, asked } : null;
  return { ...next, asked, repairSteps: [...repairSteps, ...next.repairSteps], sentBack: !due };
}

/**
 * Judges a turn's final reply, joining a repair to it. `null` when it has none: it ended on a tool
 * call with no card before it, or was interrupted, failed or is still running before its first stop.
 */
export function judgeTurn(turn: Turn, cardOptions: CardOptions = {}): JudgedTurn | null {
  const options = turn.background ? { ...cardOptions, backgroundWork: true } : cardOptions;
  const rounds = roundsOf(turn).map((round, index, all): Stretch => ({
    ...round,
    end: all[index + 1]?.request ?? turn.steps.length,
  }));
  const last = rounds.at(-1)!;
  const stopped = turn.end === "completed" || turn.end === "token-limit";
  const endedOnTool = turn.end === "open" && turn.closed && last.reply === null;
  // Text that never reached a stop is no reply.
  if (!stopped && !endedOnTool) rounds[rounds.length - 1] = { ...last, reply: null, end: 0 };
  let judged = judgeReply(turn, rounds[0]!, options);
  for (const round of rounds.slice(1)) judged = judgeRound(judged, { turn, round, options });
  return judged;
}
