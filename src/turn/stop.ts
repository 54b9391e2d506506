// The policy at stop: record the reply, ask once if a repair is due, and join the answer.

import { processReply } from "../card/process.ts";
import { findings, settleRepair } from "./answer.ts";
import { isWorkPending, trackBackground, whyNotAsk } from "./ask.ts";
import { abandonRepair } from "./close.ts";
import type { StopEvent } from "./event.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { newDecision, type OutputRecord } from "./records.ts";
import { type Effects, type Situation, unchanged } from "./state.ts";
import { modeOf } from "./switches.ts";
import { REPAIR_REQUESTS, REPEAT_REQUEST } from "./wording.ts";

const REMEMBERED = 16;

interface Stop {
  event: StopEvent;
  turn: string;
  /** The same for two stops only if they are for the same message. */
  key: string;
  promptHash: string | null;
}

function recordReply(stop: Stop, situation: Situation, effects: Effects): void {
  const { event, turn, key, promptHash } = stop;
  const { state } = effects;
  const { settings, settings: { output }, now } = situation;
  const { host, session, cwd, transcript, model, reply } = event;
  // The id follows from the message, so a stop redone after a crash replaces its own lines.
  const id = `${fingerprint(`${host} ${session}`)}-${key}`;
  const head = { id, ts: new Date(now).toISOString(), host, session, turn };
  const decision = newDecision({
    ...head,
    outcome: "skipped",
    reason: "no-text",
    model,
    promptHash,
    inputChars: reply?.length ?? 0,
    injectedChars: state.injectedChars,
  });
  state.injectedChars = 0;
  if (reply === null) return void effects.entries.push({ decision, record: null, output });

  const backgroundWork = isWorkPending(event, state);
  const result = processReply(reply, { ...settings, backgroundWork });
  const record: OutputRecord = { v: 1, ...head, cwd, transcript, pending: false, ...result };
  Object.assign(decision, findings(result), { repair: result.repair });
  effects.entries.push({ decision, record, output });
  if (!result.repair) {
    if (result.card) state.misses = 0;
    return;
  }
  const exemption = whyNotAsk(event, { ...situation, state }, turn);
  if (exemption === "capped") {
    Object.assign(decision, { outcome: "capped", reason: "no-compliance" });
  } else if (exemption && !result.card) decision.reason = exemption;
  if (exemption) return;

  const ask = event.keepsLastMessageOnly ? REPEAT_REQUEST : REPAIR_REQUESTS[result.repair];
  record.pending = true;
  Object.assign(decision, { outcome: "in_flight", asked: true });
  decision.injectedChars += ask.length;
  state.misses++;
  state.askedTurns = [...state.askedTurns, turn].slice(-REMEMBERED);
  // The turn may be killed while we wait, so what may not be stored is not held either.
  const held = output === "off"
    ? { text: "", record: { ...record, ...processReply("") } }
    : { text: reply, record };
  effects.pending = { stop: key, ...held, decision, output };
  effects.verdict.ask = ask;
}

/** Decides a stop. `promptHash` is the SHA-256 of the directive and the reply. */
export function onStop(event: StopEvent, situation: Situation, promptHash: string | null): Effects {
  const effects = unchanged(situation);
  const { state } = effects;
  const { pending, now } = situation;
  const turn = event.turn ?? String(state.prompts);
  const key = fingerprint(`${turn} ${event.messageId ?? `${event.sentBack} ${event.reply}`}`);
  if (state.stops.includes(key) || pending?.stop === key) return effects;

  const mode = modeOf(event, situation);
  let needsRecord = mode === "card" || mode === "repair";
  if (!needsRecord && !pending) return effects;
  state.stops = [...state.stops, key].slice(-REMEMBERED);
  state.background = trackBackground(state.background, { turn, running: event.backgroundTasks });
  effects.pending = null;
  if (pending && pending.decision.turn !== turn && !event.sentBack) {
    effects.entries.push(abandonRepair(pending, "moved-on", now));
  } else if (pending) {
    const { entry, gotCard, isNewContent } = settleRepair(event, pending, { ...situation, state });
    effects.entries.push(entry);
    if (gotCard) state.misses = 0;
    needsRecord &&= isNewContent;
  }
  if (needsRecord) recordReply({ event, turn, key, promptHash }, situation, effects);
  return effects;
}
