import type { EventBase, StopEvent } from "../../turn/event.ts";
import { awaitTurn, isFinished, stopAt, wasSentBack } from "../shared/hook/transcript_stop.ts";
import { type Payload, textOf } from "../../base/json.ts";

const NO_TEXT = "[no response text]";
/** The reply is written before the hook fires, so a long wait would only follow an error. */
const TIMEOUT_MS = 500;
const OPENING_CHARS = 200;

/** Removes HTML comments, which the transcript drops, and spaces, which the payload adds. */
function bare(text: string): string {
  return text.replace(/<!--[^]*?(-->|$)|\s/g, "");
}

/**
 * The payload's text joins all of the turn's messages and repeats their chunks. It serves only to
 * show that the transcript's last reply is from this turn.
 */
export async function stopOf(base: EventBase, payload: Payload): Promise<StopEvent> {
  const garbled = textOf(payload.prompt_response) ?? NO_TEXT;
  const sentBack = payload.stop_hook_active === true;
  if (garbled === NO_TEXT) {
    return { ...stopAt(base, null, sentBack), hadNoText: payload.prompt_response === NO_TEXT };
  }
  const said = [bare(garbled), garbled.replace(/\s/g, "")];
  const isOfThisTurn = (reply: string): boolean =>
    said.some((text) => text.includes(bare(reply).slice(0, OPENING_CHARS)));
  const turn = await awaitTurn(
    base,
    (turn) =>
      isFinished(turn) && (!sentBack || wasSentBack(turn)) &&
      isOfThisTurn(stopAt(base, turn).reply ?? ""),
    { timeoutMs: TIMEOUT_MS },
  );
  return stopAt(base, turn, sentBack);
}
