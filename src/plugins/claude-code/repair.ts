// Makes a repair small on screen. The stop hook still decides, asks and counts. Claude Code prints
// whatever that hook says, so it is given one short line, and the model the request in full.

import { processReply } from "../../card/process.ts";
import { REPAIR_REQUESTS, SHORT_REQUESTS } from "../../turn/wording.ts";
import type { Engine, Events, HookInput, HookOutput } from "./api.ts";

const REPAIRS = Object.keys(REPAIR_REQUESTS) as (keyof typeof REPAIR_REQUESTS)[];

let asked: { turn: string | undefined; reply: string } | null = null;

/** The stop hooks' answer, with our request shortened if it is among them. */
export function shortenRequest(stop: Events["classic.Stop"][0], output: HookOutput): HookOutput {
  const said = output.additionalContext ?? [];
  const repair = REPAIRS.find((repair) => said.includes(REPAIR_REQUESTS[repair]));
  if (!repair) return output;
  asked = { turn: stop.prompt_id, reply: stop.last_assistant_message ?? "" };
  const shorten = (text: string): string =>
    text === REPAIR_REQUESTS[repair] ? SHORT_REQUESTS[repair] : text;
  return { ...output, additionalContext: said.map(shorten) };
}

/** What a hook added to the model's context, with our request in full again. */
export function restoreRequest(text: string): string {
  const repair = REPAIRS.find((repair) => text.includes(SHORT_REQUESTS[repair]));
  return repair ? text.replace(SHORT_REQUESTS[repair], REPAIR_REQUESTS[repair]) : text;
}

/** The reply of this turn that was sent back, if one was. */
export function replyUnderRepair({ prompt_id: turn }: HookInput): string | null {
  return asked && asked.turn === turn ? asked.reply : null;
}

let earlier: Promise<Map<string, string | null>> | undefined;

/** What the agent had just said before each of its messages, if nothing came between the two. */
async function readEarlier($: Engine): Promise<Map<string, string | null>> {
  const rows = (await $.session.messages())
    .filter(({ role, text, toolUses }) => role === "user" || text || toolUses.length);
  const found = new Map<string, string | null>();
  for (const [at, { role, text }] of rows.entries()) {
    const before = rows[at - 1];
    const said = before?.role === "assistant" && !before.toolUses.length ? before.text : null;
    const key = text.trim();
    // Two messages in the same words cannot be told apart.
    if (role === "assistant") {
      found.set(key, found.has(key) && found.get(key) !== said ? null : said);
    }
  }
  return found;
}

/** The reply that a message repaired, for a message that did not stream here, as after a resume. */
export async function replyRepairedBy($: Engine, text: string): Promise<string | null> {
  const said = (await (earlier ??= readEarlier($))).get(text.trim());
  return said && processReply(said).repair ? said : null;
}

/** Notes that the conversation has grown, or has been replaced. */
export function forgetReplies(): void {
  earlier = undefined;
}
