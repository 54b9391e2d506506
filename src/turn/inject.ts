// The policy for start and prompt events: when to send the directive and the reminder.

import { abandonRepair } from "./repair.ts";
import { contextOf, type PromptEvent, type StartEvent } from "./event.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { type Effects, type Situation, unchanged } from "./state.ts";
import { modeOf, switchIn } from "./switches.ts";
import { directiveFor, isRepairRequest, REMINDER, STAND_DOWN } from "./wording.ts";

const DUPLICATE_WINDOW_MS = 10_000;

/**
 * Whether a second copy of our hook has already handled this event. Starts and prompts have no
 * id, so a repeat counts only if it overlapped ours or came through another registration.
 */
function isDuplicate(event: StartEvent | PromptEvent, situation: Situation): boolean {
  const claim = situation.state.claims[event.kind];
  if (claim?.key !== keyOf(event) || Math.abs(situation.now - claim.at) > DUPLICATE_WINDOW_MS) {
    return false;
  }
  return claim.via !== situation.via || situation.startedAt < claim.at;
}

function keyOf(event: StartEvent | PromptEvent): string {
  return fingerprint(`${event.turn} ${event.kind === "start" ? event.resumed : event.text}`);
}

function markSent(
  event: StartEvent | PromptEvent,
  situation: Situation,
  effects: Effects,
): Effects {
  const { state, verdict } = effects;
  if (verdict.directive) {
    state.directed = true;
    state.carrier = event.kind;
  }
  state.injectedChars += contextOf(verdict).length;
  const claim = { key: keyOf(event), via: situation.via, at: situation.now };
  state.claims = { ...state.claims, [event.kind]: claim };
  return effects;
}

function warnOnce(event: StartEvent | PromptEvent, situation: Situation, effects: Effects): void {
  const notice = situation.settingsNotice;
  if (event.attended !== true) return;
  if (notice && !effects.state.warned) effects.verdict.notice = notice;
  effects.state.warned = Boolean(notice);
}

/** Gives a new context the directive, where the host takes it at the start. */
export function onStart(event: StartEvent, situation: Situation): Effects {
  const effects = unchanged(situation);
  if (isDuplicate(event, situation)) return effects;
  const { state } = effects;
  const { traits } = situation;
  const dropped = traits.onResume === "drops" ||
    (traits.onResume === "drops-start" && state.carrier === "start");
  if (!event.resumed || dropped) state.directed = false;
  state.directed = event.hasDirective ?? state.directed;
  warnOnce(event, situation, effects);
  const mode = modeOf(event, situation);
  if (mode === "silent" || mode === "off") return effects;
  if (traits.directiveAt === "start" && (!state.directed || traits.onResume === "dedupes")) {
    effects.verdict.directive = directiveFor(situation);
  }
  return markSent(event, situation, effects);
}

/** Sends the reminder, and the directive if it is missing. Also obeys "plain speak off" and "on". */
export function onPrompt(event: PromptEvent, situation: Situation): Effects {
  const effects = unchanged(situation);
  if (isRepairRequest(event.text) || isDuplicate(event, situation)) return effects;
  const { state, verdict } = effects;
  const { traits, settings, pending, now } = situation;
  warnOnce(event, situation, effects);
  // A prompt typed while the agent is busy comes with the running turn's id, and ends nothing.
  if (pending && event.turn !== pending.decision.turn) {
    effects.entries.push(abandonRepair(pending, "moved-on", now));
    effects.pending = null;
  }
  const choice = event.origin === "user" ? switchIn(event.text) : null;
  // "On" clears the override where it can, so that `plain-speak off` still affects this session.
  if (choice) state.switched = choice === "on" && settings.enabled ? null : choice;
  const mode = modeOf(event, { ...situation, state });
  if (mode === "silent") return effects;
  state.directed = event.hasDirective === false ? false : state.directed;
  if (mode === "off") {
    if (state.directed) verdict.line = STAND_DOWN;
    state.directed = false;
    return verdict.line ? markSent(event, situation, effects) : effects;
  }
  state.prompts++;
  if (!state.directed) verdict.directive = directiveFor(situation);
  if (traits.reminder && event.origin === "user") verdict.line = REMINDER;
  return markSent(event, situation, effects);
}
