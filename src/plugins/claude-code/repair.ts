// Keeps a repair request short on screen. Claude Code prints whatever the stop hook says, so the
// module gives it one short line, and restores the full request for the model.

import { processReply } from "../../card/process.ts";
import { REPAIR_REQUESTS, SHORT_REQUESTS } from "../../turn/wording.ts";
import type { Engine, Events, HookInput, HookOutput } from "./api.ts";
import type { Conversation } from "./state.ts";

const REPAIRS = Object.keys(REPAIR_REQUESTS) as (keyof typeof REPAIR_REQUESTS)[];

/** The stop hooks' output, with our repair request shortened if it is there. */
export function shortenRepairRequest(
  conversation: Conversation,
  stop: Events["classic.Stop"][0],
  output: HookOutput,
): HookOutput {
  const context = output.additionalContext ?? [];
  const repair = REPAIRS.find((repair) => context.includes(REPAIR_REQUESTS[repair]));
  if (!repair) return output;
  conversation.repair = { turn: stop.prompt_id, reply: stop.last_assistant_message ?? "" };
  const shorten = (text: string): string =>
    text === REPAIR_REQUESTS[repair] ? SHORT_REQUESTS[repair] : text;
  return { ...output, additionalContext: context.map(shorten) };
}

/** What a hook added to the model's context, with our repair request in full again. */
export function restoreRepairRequest(text: string): string {
  const repair = REPAIRS.find((repair) => text.includes(SHORT_REQUESTS[repair]));
  return repair ? text.replace(SHORT_REQUESTS[repair], REPAIR_REQUESTS[repair]) : text;
}

/** The reply of this turn for which a repair was requested, if any. */
export function replyUnderRepair({ repair }: Conversation, input: HookInput): string | null {
  return repair && repair.turn === input.prompt_id ? repair.reply : null;
}

/** Maps each of the agent's messages to the one before it, if no prompt or tool came between. */
async function readPreviousMessages($: Engine): Promise<Map<string, string | null>> {
  const rows = (await $.session.messages())
    .filter(({ role, text, toolUses }) => role === "user" || text || toolUses.length);
  const found = new Map<string, string | null>();
  for (const [at, { role, text }] of rows.entries()) {
    const before = rows[at - 1];
    const previous = before?.role === "assistant" && !before.toolUses.length ? before.text : null;
    const key = text.trim();
    // Two messages with the same text cannot be told apart.
    if (role === "assistant") {
      found.set(key, found.has(key) && found.get(key) !== previous ? null : previous);
    }
  }
  return found;
}

/** The reply that a message repaired. This is for messages from before a resume. */
export async function replyRepairedBy(
  $: Engine,
  conversation: Conversation,
  text: string,
): Promise<string | null> {
  conversation.previousMessages ??= readPreviousMessages($);
  const previous = (await conversation.previousMessages).get(text.trim());
  return previous && processReply(previous).repair ? previous : null;
}
