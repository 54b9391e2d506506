// A turn that edited files stops twice for its last message: at `pre_verify`, which can send it
// back, and at `post_llm_call`, which cannot. Any other turn has only the second.

import { modifiedAt, readJson, writeJson } from "../../base/files.ts";
import { pendingFile, scratchDir, scratchPrefix } from "../../store/layout.ts";
import { readState } from "../../store/sessions.ts";
import type { EventBase, StopEvent } from "../../turn/event.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { objectsOf, type Payload, textOf } from "../../base/json.ts";

/** The message of the latest `pre_verify`, without its text. The hourly sweep deletes it. */
interface Seen {
  prompts: number;
  attempt: number;
  length: number;
  print: string;
}

function seenFile(root: string, base: EventBase): string {
  return `${scratchDir(root)}/${scratchPrefix(base)}verified`;
}

function stopOf(base: EventBase, reply: string | null, attempt: number): StopEvent {
  return {
    ...base,
    kind: "stop",
    reply,
    messageId: `${attempt} ${fingerprint(reply?.trim() ?? "")}`,
    sentBack: attempt > 0,
    usedTool: false,
    bar: null,
    backgroundTasks: [],
  };
}

/** The stop at `pre_verify`. */
export function verifyStop(base: EventBase, extra: Payload, root: string): StopEvent {
  const reply = textOf(extra.final_response);
  const attempt = typeof extra.attempt === "number" ? extra.attempt : 0;
  const { prompts, activity } = readState(root, base);
  const text = reply?.trim();
  if (text && activity) {
    const seen: Seen = { prompts, attempt, length: text.length, print: fingerprint(text) };
    try {
      writeJson(seenFile(root, base), seen);
    } catch {
      // A twin is writing the same, or the records are unwritable, which the policy reports.
    }
  }
  return stopOf(base, reply, attempt);
}

function usedToolSincePrompt({ conversation_history: history }: Payload): boolean {
  const roles = objectsOf(history).map(({ role }) => role);
  return roles.lastIndexOf("tool") > roles.lastIndexOf("user");
}

/** The stop at `post_llm_call`. It has the same id as a `pre_verify` for the same message. */
export function finalStop(base: EventBase, extra: Payload, root: string): StopEvent {
  const reply = textOf(extra.assistant_response);
  const seen = readJson<Seen>(seenFile(root, base));
  const stop: StopEvent = { ...stopOf(base, reply, 0), bar: "host-cannot-ask" };
  if (seen?.prompts !== readState(root, base).prompts) return stop;
  // Past the user's limit on nudges, the answer to a request gets no `pre_verify` of its own.
  if (modifiedAt(pendingFile(root, base)) !== null) {
    const usedTool = usedToolSincePrompt(extra);
    return { ...stopOf(base, reply, seen.attempt + 1), bar: stop.bar, usedTool };
  }
  // Hermes may add a footer to the message between the two.
  const isSame = fingerprint(reply?.trim().slice(0, seen.length) ?? "") === seen.print;
  return isSame ? { ...stop, messageId: `${seen.attempt} ${seen.print}` } : stop;
}
