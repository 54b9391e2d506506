// The inbox infers a missed stop from the transcript's last turn. It cannot do that once the host
// begins a turn of its own or the window closes, so the hook records the missed reply first.

import { readState } from "../store/sessions.ts";
import type { Turn } from "../transcript/model.ts";
import { type Activity, isRunning, PROMPT_SLACK_MS } from "../turn/activity.ts";
import type { HostEvent } from "../turn/event.ts";
import type { SessionState } from "../turn/state.ts";

/** Whether a transcript's turn is the one that the hooks last reported. */
export function isCurrentTurn({ id, ts }: Turn, activity: Activity): boolean {
  if (activity.turn) return id === activity.turn;
  // The host gives its hooks no turn ids, so compare the start times.
  return Date.parse(ts ?? "") >= Date.parse(activity.ts) - PROMPT_SLACK_MS;
}

/** Whether an event ends the current turn although the user has not replied to it. */
function endsTurnUnanswered(event: HostEvent, { activity, scheduled }: SessionState): boolean {
  if (event.kind === "start") return event.resumed;
  if (event.kind === "signal") return event.signal === "ended";
  return event.kind === "prompt" && event.turn !== activity?.turn &&
    (event.origin === "system" || Boolean(scheduled?.length));
}

/** The stops, or the error, that no hook reported before an event. */
export async function missedEvents(root: string, event: HostEvent): Promise<HostEvent[]> {
  if (event.kind === "stop") return [];
  const state = readState(root, event);
  const { activity, transcript } = state;
  if (!activity || !isRunning(activity) || !transcript) return [];
  if (!endsTurnUnanswered(event, state)) return [];
  const { readRecentTurns } = await import("../hosts/read.ts");
  const { hasStopped, stopsOf } = await import("../turn/judge.ts");
  const { host, session } = event;
  const { turns } = await readRecentTurns(transcript, { host, session, count: 3 });
  const at = turns.findLastIndex((turn) => isCurrentTurn(turn, activity));
  // If the hook saw this turn's stop, the missed one is that of the queued prompt after it.
  const turn = at < 0 ? undefined : turns[activity.stopped ? at + 1 : at];
  const base = { ...event, transcript, turn: activity.turn && (turn?.id ?? null) };
  if (turn?.end === "error") return [{ ...base, kind: "signal", signal: "error" }];
  if (!turn || !hasStopped(turn)) return [];
  // During a repair, the hook has already seen the first stop.
  return stopsOf(turn).slice(activity.state === "repairing" ? 1 : 0).map((stop) => (
    { ...base, ...stop, kind: "stop", exemption: "host-cannot-ask", backgroundTasks: [] }
  ));
}
