// A turn that edited files stops twice for its last message: at `pre_verify`, which can send it
// back, and at `post_llm_call`, which cannot. Any other turn has only the second.

import { fingerprint } from "../../base/fingerprint.ts";
import { objectsOf, type Payload, textOf } from "../../base/json.ts";
import type { EventBase, StopEvent } from "../../turn/event.ts";
import type { TurnNotes } from "../adapter.ts";

/** The message of this turn's latest `pre_verify`, without its text. */
interface Verified {
  attempt: number;
  length: number;
  print: string;
}

function stopOf(base: EventBase, reply: string | null, attempt: number): StopEvent {
  return {
    ...base,
    kind: "stop",
    reply,
    messageId: `${attempt} ${fingerprint(reply?.trim() ?? "")}`,
    sentBack: attempt > 0,
    usedTool: false,
    exemption: null,
    backgroundTasks: [],
  };
}

/**
 * The stop at `pre_verify`, or `null` to wait for `post_llm_call`, which has the earlier messages.
 */
export async function verifyStop(
  base: EventBase,
  extra: Payload,
  notes: TurnNotes,
): Promise<StopEvent | null> {
  const reply = textOf(extra.final_response);
  const attempt = typeof extra.attempt === "number" ? extra.attempt : 0;
  const { mayFollowCard } = await import("../../turn/judge.ts");
  if (attempt === 0 && mayFollowCard(reply)) return null;
  const text = reply?.trim();
  if (text) {
    await notes.swap<Verified>(
      base,
      () => ({ attempt, length: text.length, print: fingerprint(text) }),
    );
  }
  return stopOf(base, reply, attempt);
}

function usedToolSincePrompt({ conversation_history: history }: Payload): boolean {
  const roles = objectsOf(history).map(({ role }) => role);
  return roles.lastIndexOf("tool") > roles.lastIndexOf("user");
}

/** What the agent wrote with its tool calls, since the user last spoke. */
function earlierMessages({ conversation_history: history }: Payload): string[] {
  const messages = objectsOf(history);
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  return turn.flatMap((message) => message.tool_calls ? textOf(message.content) ?? [] : []);
}

/** The stop at `post_llm_call`. It has the same id as a `pre_verify` for the same message. */
export function finalStop(base: EventBase, extra: Payload, notes: TurnNotes): StopEvent {
  const reply = textOf(extra.assistant_response);
  const { attempt, length, print } = notes.read<Verified>(base);
  const stop: StopEvent = {
    ...stopOf(base, reply, 0),
    earlier: earlierMessages(extra),
    exemption: "host-cannot-ask",
  };
  if (attempt === undefined) return stop;
  // Once Hermes's limit on retries is reached, the repair reply gets no `pre_verify`.
  if (notes.awaitsRepairReply(base)) {
    const usedTool = usedToolSincePrompt(extra);
    return { ...stopOf(base, reply, attempt + 1), exemption: stop.exemption, usedTool };
  }
  // Hermes may add a footer to the message between the two events.
  const isSame = fingerprint(reply?.trim().slice(0, length) ?? "") === print;
  return isSame ? { ...stop, messageId: `${attempt} ${print}` } : stop;
}
