// Decides which message is a turn's reply, and which card goes with it. `judgeStop` is the rule.
// The stop hook and `filter` call it for one stop. The inbox, `check`, `show` and `rewrite` call it
// through `judgeTurn`, for each stop in a transcript's turn.

import { isArchiveAction } from "../card/ladder.ts";
import { mayHoldCard } from "../card/markers.ts";
import { processReply } from "../card/process.ts";
import type { Card, CardOptions, Result } from "../card/types.ts";
import { roundsOf, textAt } from "../transcript/final.ts";
import type { TextStep, Turn } from "../transcript/model.ts";
import type { StopEvent } from "./event.ts";
import { joinRepair, type Repaired } from "./join.ts";

/** More text than this after a card is a reply of its own. */
const MAX_AFTERWORD_CHARS = 200;

/** What the agent wrote before it stopped. */
export type StopText = Pick<StopEvent, "reply" | "earlier" | "usedTool">;

/** The message that counts as the reply. */
export interface ChosenReply {
  kind: "reply";
  /** Its index in `earlier`, or `earlier.length` for the last message. */
  index: number;
  text: string;
  result: Result;
  /** What the agent wrote after it. */
  repairReply: string;
}

/** Whether a message is short enough that a card before it could still be the turn's card. */
export function isBrief(text: string | null): boolean {
  return text === null || (text.length <= MAX_AFTERWORD_CHARS && !text.includes("PLAIN_SPEAK"));
}

/** Whether a message is brief enough to follow an earlier card, and needs no repair itself. */
export function mayFollowCard(reply: string | null): boolean {
  return isBrief(reply) && processReply(reply ?? "").repair === null;
}

function needsUser({ action, questions }: Card): boolean {
  return questions.length > 0 || (!!action && action.id !== "wait" && !isArchiveAction(action.id));
}

/**
 * The reply is the last message, with one exception. An agent may write a card, call one more tool,
 * and add little or nothing. That card stays if nothing follows it, or if it needs the user.
 * Otherwise the later text is the reply, because it may report that the card is no longer true.
 */
function chooseReply({ reply, earlier = [] }: StopText, options: CardOptions): ChosenReply | null {
  const chosen = (index: number, text: string, repairReply = ""): ChosenReply => (
    { kind: "reply", index, text, result: processReply(text, options), repairReply }
  );
  const last = reply?.trim() ? chosen(earlier.length, reply) : null;
  let after = reply?.trim() ?? "";
  for (
    let index = earlier.length - 1;
    index >= 0 && !last?.result.card && isBrief(after);
    index--
  ) {
    const text = earlier[index]!;
    const candidate = mayHoldCard(text) ? chosen(index, text, after) : null;
    const card = candidate?.result.card;
    if (card) return after === "" || needsUser(card) ? candidate : chosen(earlier.length, after);
    after = `${text}\n\n${after}`.trim();
  }
  return last ?? (reply === null ? null : chosen(earlier.length, reply));
}

/**
 * Judges one stop. `firstReply` is the reply that a repair request was sent for, if there was one.
 * Returns the outcome of that repair, or else a new reply, or `null` if the stop has no text.
 */
export function judgeStop(
  stop: StopText,
  firstReply: string | null,
  options: CardOptions,
): Repaired | ChosenReply | null {
  const repaired = firstReply !== null &&
    joinRepair({ firstReply, answer: stop.reply ?? "", usedTool: stop.usedTool }, options);
  return repaired || chooseReply(stop, options);
}

/** A stop as a transcript shows it. */
export interface TranscriptStop extends StopText, Pick<StopEvent, "messageId" | "sentBack"> {
  earlier: string[];
  /** The step index of each earlier message, and then of the last message if there is one. */
  steps: number[];
  /** The step in which a hook sent the agent back to this stop, and whether that hook was ours. */
  request: number | null;
  ours: boolean;
}

/** Whether a turn has reached its last stop. A turn may end on a tool call, with no last message. */
export function hasStopped(turn: Turn): boolean {
  if (turn.end === "completed" || turn.end === "token-limit") return true;
  return turn.end === "open" && turn.closed === true && roundsOf(turn).at(-1)!.reply === null;
}

/** What the stop hook would be told at each stop of a turn, if the turn ended here. */
export function stopsOf(turn: Turn): TranscriptStop[] {
  return roundsOf(turn).map(({ sentBackAt, ours, reply, usedTool }, nth, rounds) => {
    const end = rounds[nth + 1]?.sentBackAt ?? turn.steps.length;
    const steps: number[] = [];
    for (let index = (sentBackAt ?? -1) + 1; index < (reply ?? end); index++) {
      const { kind } = turn.steps[index]!;
      // Once the user has spoken, an earlier card no longer counts.
      if (kind === "steer") steps.length = 0;
      else if (kind === "text") steps.push(index);
    }
    const last = reply === null ? null : turn.steps[reply] as TextStep;
    return {
      reply: last?.text ?? null,
      earlier: steps.map((index) => textAt(turn, index)!),
      usedTool,
      messageId: last?.id ?? null,
      sentBack: sentBackAt !== null,
      steps: reply === null ? steps : [...steps, reply],
      request: sentBackAt,
      ours,
    };
  });
}

/** A reply of a transcript's turn, under the card rules. */
export interface JudgedTurn extends Pick<ChosenReply, "text" | "result" | "repairReply"> {
  /** The stop at which the hook would have recorded it. */
  stop: TranscriptStop;
  /** The reply's index in the turn's steps. */
  step: number;
  /** The reply's line in the file. */
  line: number;
  /** Whether a repair request was sent in this turn. */
  asked: boolean;
  /** Whether the reply came after a hook sent the turn back, when no repair can be requested. */
  sentBack: boolean;
  /** The steps that viewers fold away: repair requests, repair replies and text after the card. */
  repairSteps: number[];
}

/** Returns the turn's reply after one more stop. A repair changes `before`; a new reply replaces it. */
function afterStop(
  before: JudgedTurn | null,
  { turn, stop, options }: { turn: Turn; stop: TranscriptStop; options: CardOptions },
): JudgedTurn | null {
  const wasDue = Boolean(before?.result.repair);
  // Some hosts do not record which hook sent the turn back. If a repair was due, and we were active
  // or a card came back, it was ours.
  const isRepair = stop.ours || (wasDue &&
    (turn.directed || judgeStop(stop, before!.text, options)?.kind === "card"));
  const judged = judgeStop(stop, isRepair && before ? before.text : null, options);
  const asked = isRepair || Boolean(before?.asked);
  const repairSteps = [...before?.repairSteps ?? [], ...isRepair ? [stop.request!] : []];
  if (!judged) {
    return before && (isRepair || !stop.usedTool) ? { ...before, asked, repairSteps } : null;
  }
  if (judged.kind !== "reply") {
    if (stop.reply !== null) repairSteps.push(stop.steps.at(-1)!);
    const repairReply = judged.repairReply || before!.repairReply;
    return { ...before!, asked, repairSteps, repairReply, result: judged.result };
  }
  const { index, text, result, repairReply } = judged;
  const step = stop.steps[index] ?? stop.steps.at(-1)!;
  repairSteps.push(...stop.steps.slice(index + 1));
  const { line } = turn.steps[step] as TextStep;
  const sentBack = stop.sentBack && !wasDue;
  return { text, result, repairReply, stop, step, line, asked, sentBack, repairSteps };
}

/** The turn's reply as it stood after each stop. */
function replayStops(turn: Turn, cardOptions: CardOptions): (JudgedTurn | null)[] {
  const options = turn.background ? { ...cardOptions, backgroundWork: true } : cardOptions;
  const stops = stopsOf(turn);
  // Text that never reached a stop is not a reply.
  if (!hasStopped(turn)) stops.push({ ...stops.pop()!, reply: null, earlier: [], steps: [] });
  let reply: JudgedTurn | null = null;
  return stops.map((stop) => reply = afterStop(reply, { turn, stop, options }));
}

/**
 * A turn's final reply, with its repair joined to it. Returns `null` if the turn ended on a tool
 * call with no card before it, or was interrupted, failed or is still running before its first stop.
 */
export function judgeTurn(turn: Turn, options: CardOptions = {}): JudgedTurn | null {
  return replayStops(turn, options).at(-1) ?? null;
}

/** Every reply that the stop hook records for a turn. Another hook's redrive adds a reply. */
export function judgeReplies(turn: Turn, options: CardOptions = {}): JudgedTurn[] {
  const replies = replayStops(turn, options).filter((reply) => reply !== null);
  return replies.filter(({ stop }, index) => stop !== replies[index + 1]?.stop);
}
