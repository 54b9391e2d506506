// The inbox finds a missed stop at the end of the transcript. Once the host begins a turn of its
// own, or the window closes, it would no longer look there, so the reply is recorded first.

import { readState } from "../store/sessions.ts";
import type { Turn } from "../transcript/model.ts";
import { PROMPT_SLACK_MS } from "../turn/activity.ts";
import type { HostEvent } from "../turn/event.ts";
import type { SessionState } from "../turn/state.ts";

/** Whether a transcript's turn is the one that a prompt began, where the host names no turns. */
function beganAt({ ts }: Turn, promptTs: string): boolean {
  return Date.parse(ts ?? "") >= Date.parse(promptTs) - PROMPT_SLACK_MS;
}

function endsTurnUnanswered(event: HostEvent, { activity, scheduled }: SessionState): boolean {
  if (event.kind === "start") return event.resumed;
  if (event.kind === "signal") return event.signal === "ended";
  return event.kind === "prompt" && event.turn !== activity?.turn &&
    (event.origin === "system" || Boolean(scheduled?.length));
}

/** The stop or the failure that no hook saw before an event, if there is one and it still matters. */
export async function missedStop(root: string, event: HostEvent): Promise<HostEvent | null> {
  if (event.kind === "stop") return null;
  const state = readState(root, event);
  const { activity, transcript } = state;
  if (activity?.state !== "working" || !transcript) return null;
  if (!endsTurnUnanswered(event, state)) return null;
  const stops = await import("../hosts/shared/hook/transcript_stop.ts");
  const { readRecentTurns } = await import("../hosts/read.ts");
  const { host, session } = event;
  const { turns } = await readRecentTurns(transcript, { host, session, count: 3 });
  const at = turns.findLastIndex((turn) =>
    activity.turn ? turn.id === activity.turn : beganAt(turn, activity.ts)
  );
  // A queued prompt's turn follows one whose stop we did see.
  const turn = at < 0 ? undefined : turns[activity.stopped ? at + 1 : at];
  const base = { ...event, transcript, turn: activity.turn && (turn?.id ?? null) };
  if (turn?.end === "error") return { ...base, kind: "signal", signal: "error" };
  if (!turn || !stops.isFinished(turn)) return null;
  return { ...stops.stopAt(base, turn), exemption: "host-cannot-ask" };
}
