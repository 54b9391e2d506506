// Decides which stops count as turns without a readable reply.

import type { Payload } from "../base/json.ts";
import { countMissedReply, resetMissedReplies } from "../store/missed_replies.ts";
import type { HostId } from "../transcript/model.ts";
import type { StopEvent } from "../turn/event.ts";
import type { LogEntry } from "../turn/state.ts";

/** Updates a host's count from what a stop recorded. Scripted runs are left out. */
export function countStop(root: string, stop: StopEvent, entries: LogEntry[]): void {
  const { host, attended, exemption } = stop;
  const last = entries.at(-1);
  if (!last || attended === false) return;
  const isMissed = last.decision.reason === "no-text";
  // A turn in plan mode may consist of the plan alone.
  if (isMissed && (stop.hadNoText || exemption === "plan" || stop.content)) return;
  try {
    if (isMissed) countMissedReply(root, host);
    else resetMissedReplies(root, host);
  } catch {
    // The stop is already recorded, and its repair request must still be sent.
  }
}

/**
 * Counts a stop that the adapter ignored, if its payload has an unknown shape. A payload that names
 * its session and event was ignored on purpose, for example because it is a subagent's.
 */
export function countIgnoredStop(root: string, host: HostId, payload: Payload): void {
  const isNamed = payload.hook_event_name && (payload.session_id ?? payload.conversation_id);
  // Copilot CLI and our OpenCode plugin name the session alone.
  if (!isNamed && !payload.sessionId && !payload.session) countMissedReply(root, host);
}
