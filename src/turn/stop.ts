// The policy at stop: record the reply, ask once if a repair is due, and join the repair reply.

import { processReply } from "../card/process.ts";
import { isWorkPending, trackBackground, whyNotAsk } from "./ask.ts";
import { abandonRepair, findings, settleRepair } from "./repair.ts";
import type { StopEvent } from "./event.ts";
import { type ChosenReply, judgeStop } from "./judge.ts";
import { type Decision, newDecision, newRecord, recordId, stopKey } from "./records.ts";
import { type Effects, type PendingRepair, type PolicyInput, unchanged } from "./state.ts";
import { modeOf } from "./switches.ts";
import { REPAIR_REQUESTS, REPEAT_REQUEST } from "./wording.ts";

const MAX_REMEMBERED = 16;

interface Stop {
  event: StopEvent;
  turn: string;
  /** Identifies the stop's message, so that a repeated stop is recognised. */
  key: string;
  promptHash: string | null;
}

function askForRepair({ event, turn }: Stop, asked: PendingRepair, effects: Effects): void {
  const { state } = effects;
  const { output } = asked;
  const repairRequest = event.keepsLastMessageOnly
    ? REPEAT_REQUEST
    : REPAIR_REQUESTS[asked.record.repair!];
  const record = { ...asked.record, pending: true };
  const injectedChars = asked.decision.injectedChars + repairRequest.length;
  const decision: Decision = {
    ...asked.decision,
    outcome: "in_flight",
    asked: true,
    injectedChars,
  };
  state.misses++;
  state.askedTurns = [...state.askedTurns, turn].slice(-MAX_REMEMBERED);
  // A killed turn leaves the pending file on disk, so it must obey the `output` setting too.
  const held = output === "off" ? { text: "", record: { ...record, ...processReply("") } } : {};
  effects.pending = { ...asked, record, decision, ...held };
  effects.entries.push({ decision, record, output });
  effects.verdict.ask = repairRequest;
}

function recordReply(
  stop: Stop & { reply: ChosenReply | null },
  input: PolicyInput,
  effects: Effects,
): void {
  const { event, turn, key, promptHash, reply } = stop;
  const { state, entries } = effects;
  const { output } = input.settings;
  const { host, session, cwd, transcript, model } = event;
  const id = recordId(event, key);
  const head = { id, ts: new Date(input.now).toISOString(), host, session, turn };
  const textless = newDecision({
    ...head,
    outcome: "skipped",
    reason: "no-text",
    model,
    promptHash,
    inputChars: reply?.text.length ?? 0,
    injectedChars: state.injectedChars,
  });
  state.injectedChars = 0;
  if (reply === null) {
    entries.push({ decision: textless, record: null, output });
    return;
  }

  const { result, text } = reply;
  const record = newRecord({ ...head, cwd, transcript }, reply);
  const decision: Decision = { ...textless, ...findings(result), repair: result.repair };
  if (result.repair) {
    const exemption = whyNotAsk(event, { ...input, state }, turn);
    if (!exemption) {
      return askForRepair(stop, { stop: key, text, record, decision, output }, effects);
    }
    if (exemption === "no-compliance") decision.outcome = "capped";
    if (exemption === "no-compliance" || !result.card) decision.reason = exemption;
  } else if (result.card) state.misses = 0;
  entries.push({ decision, record, output });
}

/** A stop's turn id. If the host gives none, a turn that was sent back keeps its window's last id. */
function turnOf(event: StopEvent, { state, window }: PolicyInput): string {
  const last = event.sentBack && state.stoppedIn?.find(([pid]) => pid === window?.pid);
  return event.turn ?? (last ? last[1] : String(state.prompts));
}

/** The pending repair that this stop completes. Cancels any other, unless another window owns it. */
function takePendingRepair(
  { event, turn }: Stop,
  input: PolicyInput,
  effects: Effects,
): PendingRepair | null {
  const { pending, state, now } = input;
  const isOurs = pending?.decision.turn === turn;
  const hasStopped = state.askedTurns.includes(turn) ||
    state.stoppedIn?.some(([, stopped]) => stopped === turn);
  // A prompt typed during a repair may give the running turn a new id.
  if (isOurs || (pending && event.sentBack && !hasStopped)) {
    effects.pending = null;
    return pending;
  }
  if (pending && !hasStopped) {
    effects.entries.push(abandonRepair(pending, "moved-on", now));
    effects.pending = null;
  }
  // A prompt in another window of the session may have cancelled the repair of this window.
  return state.askedTurns.includes(turn) ? input.reopen?.(turn) ?? null : null;
}

/** Decides a stop. `promptHash` is the SHA-256 of the directive and the reply. */
export function onStop(event: StopEvent, input: PolicyInput, promptHash: string | null): Effects {
  const effects = unchanged(input);
  const { state } = effects;
  const { pending, now } = input;
  const turn = turnOf(event, input);
  const key = stopKey(turn, event);
  if (state.stops.includes(key) || pending?.stop === key) return effects;

  const mode = modeOf(event, input);
  const isRecorded = mode === "card" || mode === "repair";
  if (!isRecorded && !pending) return effects;
  state.stops = [...state.stops, key].slice(-MAX_REMEMBERED);
  const here: [number, string] = [input.window?.pid ?? 0, turn];
  const elsewhere = state.stoppedIn?.filter(([pid]) => pid !== here[0]) ?? [];
  state.stoppedIn = [...elsewhere, here].slice(-MAX_REMEMBERED);
  state.background = trackBackground(state.background, { turn, running: event.backgroundTasks });

  const stop = { event, turn, key, promptHash };
  const repair = takePendingRepair(stop, input, effects);
  const options = { ...input.settings, backgroundWork: isWorkPending(event, state) };
  const judged = judgeStop(event, repair?.text ?? null, options);
  if (judged && judged.kind !== "reply") {
    effects.entries.push(settleRepair(repair!, judged, now));
    if (judged.kind === "card") state.misses = 0;
    return effects;
  }
  if (repair) effects.entries.push(settleRepair(repair, null, now));
  if (isRecorded) recordReply({ ...stop, reply: judged }, input, effects);
  return effects;
}
