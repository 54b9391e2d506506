import { abandonRepair, closeRepair } from "./close.ts";
import type { SignalEvent } from "./event.ts";
import { type Effects, type Situation, unchanged } from "./state.ts";

/** Whether a signal ends the turn with no stop to follow. */
export function cutsTurnShort({ signal }: SignalEvent): boolean {
  return signal === "interrupted" || signal === "ended" || signal === "error";
}

/** Notes an event that needs no answer, and ends a repair that it cut short. */
export function onSignal(event: SignalEvent, situation: Situation): Effects {
  const effects = unchanged(situation);
  const { state } = effects;
  const { pending, now } = situation;
  const { signal } = event;
  if (signal === "compacted") {
    state.directed &&= situation.traits.startSurvivesCompaction === true &&
      state.carrier === "start";
    return effects;
  }
  const endsTurn = cutsTurnShort(event);
  if (endsTurn && state.activity) state.cutShort = event.turn;
  if (pending && (signal === "error" || signal === "interrupted" || signal === "ended")) {
    effects.pending = null;
    effects.entries.push(
      signal === "error"
        ? closeRepair(pending, { outcome: "failed", reason: "host-error", now })
        : abandonRepair(pending, signal, now),
    );
  }
  return effects;
}
