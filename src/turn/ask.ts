// Decides whether a repair request may be sent.

import type { StopEvent } from "./event.ts";
import type { Exemption, TurnExemption } from "./records.ts";
import type { PolicyInput, SessionState } from "./state.ts";
import { modeOf } from "./switches.ts";

/** After this many repair requests in a row bring no card, a session gets no more. */
export const MAX_MISSES = 3;

function hasNewWork({ running, older }: SessionState["background"]): boolean {
  return running.some((id) => !older.includes(id));
}

/** Whether there is work to wait for. Work from earlier turns, such as a server, does not count. */
export function isWorkPending(event: StopEvent, state: SessionState): boolean {
  return event.awaitsSubagent === true || hasNewWork(state.background);
}

/** The exemption of a turn that ends in a stop. The stop hook and `check` both use this. */
export function turnExemption(
  stop: Pick<StopEvent, "sentBack" | "exemption" | "findExemption">,
  beganWork: boolean,
): TurnExemption | null {
  if (stop.sentBack) return "sent-back";
  return stop.exemption ?? stop.findExemption?.() ?? (beganWork ? "background-work" : null);
}

/** Why a repair request must not be sent, or `null` if it can be. */
export function whyNotAsk(event: StopEvent, input: PolicyInput, turn: string): Exemption | null {
  const { state, settings } = input;
  if (!settings.repair) return "repair-off";
  if (modeOf(event, input) !== "repair") {
    return event.attended === false ? "headless" : "maybe-headless";
  }
  if (state.askedTurns.includes(turn)) return "already-asked";
  const exemption = turnExemption(event, hasNewWork(state.background));
  if (exemption) return exemption;
  return state.misses >= MAX_MISSES ? "no-compliance" : null;
}

/** Separates work that began in this turn from older work, such as a dev server. */
export function trackBackground(
  known: SessionState["background"],
  { turn, running }: { turn: string; running: string[] },
): SessionState["background"] {
  return { turn, running, older: known.turn === turn ? known.older : known.running };
}
