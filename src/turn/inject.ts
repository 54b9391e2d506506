// The policy for start and prompt events: when to send the directive and the reminder.

import { abandonRepair } from "./repair.ts";
import { contextOf, type PromptEvent, type StartEvent } from "./event.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { type Effects, type PolicyInput, unchanged } from "./state.ts";
import { modeOf, switchIn } from "./switches.ts";
import { directiveFor, isRepairRequest, REMINDER, STAND_DOWN } from "./wording.ts";

const DUPLICATE_WINDOW_MS = 10_000;

/**
 * Whether a second copy of our hook has already handled this event. Starts and prompts have no
 * id, so a repeat counts only if it overlapped ours or came through another registration.
 */
function isDuplicate(event: StartEvent | PromptEvent, input: PolicyInput): boolean {
  const claim = input.state.claims[event.kind];
  if (claim?.key !== keyOf(event) || Math.abs(input.now - claim.at) > DUPLICATE_WINDOW_MS) {
    return false;
  }
  return claim.via !== input.via || input.startedAt < claim.at;
}

function keyOf(event: StartEvent | PromptEvent): string {
  return fingerprint(`${event.turn} ${event.kind === "start" ? event.resumed : event.text}`);
}

function markSent(
  event: StartEvent | PromptEvent,
  input: PolicyInput,
  effects: Effects,
): Effects {
  const { state, verdict } = effects;
  if (verdict.directive) {
    state.directed = true;
    state.carrier = event.kind;
  }
  state.injectedChars += contextOf(verdict).length;
  const claim = { key: keyOf(event), via: input.via, at: input.now };
  state.claims = { ...state.claims, [event.kind]: claim };
  return effects;
}

function warnOnce(event: StartEvent | PromptEvent, input: PolicyInput, effects: Effects): void {
  const notice = input.settingsNotice;
  if (event.attended !== true) return;
  if (notice && !effects.state.warned) effects.verdict.notice = notice;
  effects.state.warned = Boolean(notice);
}

/** Sends the directive to a new context, on hosts that accept it at the start event. */
export function onStart(event: StartEvent, input: PolicyInput): Effects {
  const effects = unchanged(input);
  if (isDuplicate(event, input)) return effects;
  const { state } = effects;
  const { traits } = input;
  const dropped = traits.onResume === "drops" ||
    (traits.onResume === "drops-start" && state.carrier === "start");
  if (!event.resumed || dropped) state.directed = false;
  state.directed = event.hasDirective ?? state.directed;
  warnOnce(event, input, effects);
  const mode = modeOf(event, input);
  if (mode === "silent" || mode === "off") return effects;
  if (traits.directiveAt === "start" && (!state.directed || traits.onResume === "dedupes")) {
    effects.verdict.directive = directiveFor(input);
  }
  return markSent(event, input, effects);
}

/** Sends the reminder, and the directive if it is missing. Also obeys "plain speak off" and "on". */
export function onPrompt(event: PromptEvent, input: PolicyInput): Effects {
  const effects = unchanged(input);
  if (isRepairRequest(event.text) || isDuplicate(event, input)) return effects;
  const { state, verdict } = effects;
  const { traits, settings, pending, now } = input;
  warnOnce(event, input, effects);
  // A prompt typed while the agent is busy has the running turn's id, so the repair stays pending.
  if (pending && event.turn !== pending.decision.turn) {
    effects.entries.push(abandonRepair(pending, "moved-on", now));
    effects.pending = null;
  }
  const choice = event.origin === "user" ? switchIn(event.text) : null;
  // "On" clears the override where it can, so that `plain-speak off` still affects this session.
  if (choice) state.switched = choice === "on" && settings.enabled ? null : choice;
  const mode = modeOf(event, { ...input, state });
  if (mode === "silent") return effects;
  state.directed = event.hasDirective === false ? false : state.directed;
  if (mode === "off") {
    if (state.directed) verdict.line = STAND_DOWN;
    state.directed = false;
    return verdict.line ? markSent(event, input, effects) : effects;
  }
  state.prompts++;
  if (!state.directed) verdict.directive = directiveFor(input);
  if (traits.reminder && event.origin === "user") verdict.line = REMINDER;
  return markSent(event, input, effects);
}
