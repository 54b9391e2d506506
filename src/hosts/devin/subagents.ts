// A subagent's Stop has its parent's ids and nothing of its own. Only the parent's calls of two
// tools show that one is about.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import type { StopEvent } from "../../turn/event.ts";

/** The tools that start a subagent and wait for one. */
export const SUBAGENT_TOOLS = ["run_subagent", "read_subagent"];

/** What the running turn has done with subagents. */
export interface Subagents {
  /** The calls that have not returned. The parent cannot stop while it is in one. */
  openCalls: string[];
  /** Whether one was left to run in the background. Nothing says when that ends. */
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

/** As much of a stop as is surely the parent's. */
export function parentStop(
  stop: StopEvent,
  { openCalls, inBackground }: Partial<Subagents>,
): StopEvent | null {
  if (openCalls?.length) return null;
  if (!inBackground) return stop;
  // Only the parent was told to write a card. A request could reach the subagent and replace its report.
  const reply = stop.reply?.includes("[[PLAIN_SPEAK") ? stop.reply : null;
  return { ...stop, reply, exemption: "host-cannot-ask" };
}
