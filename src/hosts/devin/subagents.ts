// A subagent's Stop has its parent's ids and none of its own. The only sign of a running subagent
// is the parent's call to one of two tools.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import type { StopEvent } from "../../turn/event.ts";

/** The tools that start a subagent and wait for one. */
export const SUBAGENT_TOOLS = ["run_subagent", "read_subagent"];

/** What the running turn has done with subagents. */
export interface Subagents {
  /** The calls that have not returned. The parent cannot stop while it is in one. */
  openCalls: string[];
  /** Whether a subagent runs in the background. No event reports its end. */
  inBackground: boolean;
}

/** Adds the start or the end of a tool call to what is known. */
export function afterCall(
  { openCalls = [], inBackground = false }: Partial<Subagents>,
  payload: Payload,
): Subagents {
  const id = textOf(payload.tool_use_id) ?? "";
  const others = openCalls.filter((open) => open !== id);
  // The user can also send a subagent to the background while it runs.
  const isSentAway = objectOf(payload.tool_input).is_background === true ||
    /^.{0,80}\bbackground\b/i.test(textOf(objectOf(payload.tool_response).output) ?? "");
  return {
    openCalls: payload.hook_event_name === "PreToolUse" && !isSentAway ? [...others, id] : others,
    inBackground: inBackground || isSentAway,
  };
}

/** The part of a stop that is certain to be the parent's, or `null` for a subagent's stop. */
export function parentStop(
  stop: StopEvent,
  { openCalls, inBackground }: Partial<Subagents>,
): StopEvent | null {
  if (openCalls?.length) return null;
  if (!inBackground) return stop;
  // Only the parent was told to write a card. A repair request could replace a subagent's report.
  const reply = stop.reply?.includes("[[PLAIN_SPEAK") ? stop.reply : null;
  return { ...stop, reply, exemption: "host-cannot-ask" };
}
