// Gathers what the policy needs for a stop. Only a stop loads this, and with it the card rules.

import { linesBackward } from "../base/json_lines.ts";
import { decisionsFile, outputFile } from "../store/layout.ts";
import { type AnyRecord, parseRecord } from "../store/read.ts";
import { textAt } from "../transcript/final.ts";
import { isSlight, messagesBefore } from "../turn/closing.ts";
import type { StopEvent } from "../turn/event.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import type { Effects, Pending, Situation } from "../turn/state.ts";
import { onStop } from "../turn/stop.ts";
import { directiveFor } from "../turn/wording.ts";

/** How many lines back a request is looked for. It was ended only moments ago. */
const RECENT_LINES = 500;

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(digest).toHex();
}

function findRecent<T extends AnyRecord>(path: string, fits: (record: T) => boolean): T | null {
  let left = RECENT_LINES;
  for (const line of linesBackward(path)) {
    const record = parseRecord<T>(line);
    if (record && fits(record)) return record;
    if (--left === 0) break;
  }
  return null;
}

/** Rebuilds a turn's request from its records, if it was ended because the session moved on. */
function reopen(root: string, event: StopEvent, turn: string): Omit<Pending, "output"> | null {
  const record = findRecent<OutputRecord>(outputFile(root, event), (one) => one.turn === turn);
  const decision = record &&
    findRecent<Decision>(decisionsFile(root), ({ id }) => id === record.id);
  if (!record || decision?.reason !== "moved-on") return null;
  const text = record.reply + (record.rawCard ? `\n\n[[PLAIN_SPEAK]]\n${record.rawCard}` : "");
  return { stop: "", text, record, decision };
}

/** The messages before a stop's own, from a transcript that may not hold that one yet. */
async function earlierMessages({ host, session, transcript, reply }: StopEvent): Promise<string[]> {
  if (!transcript) return [];
  const { readRecentTurns } = await import("../hosts/read.ts");
  const recent = await readRecentTurns(transcript, { host, session, count: 1 }).catch(() => null);
  const turn = recent?.turns.at(-1);
  if (!turn) return [];
  const lastCall = turn.steps.findLastIndex(({ kind }) => kind === "tool");
  const messages = messagesBefore(turn.steps, turn.steps.length);
  const closing = messages.findLast((step) => step > lastCall);
  // Another closing message shows that this is still the turn before.
  if (closing !== undefined && textAt(turn, closing)!.trim() !== reply?.trim()) return [];
  return messages.filter((step) => step < lastCall).map((step) => textAt(turn, step)!);
}

/** The policy for one stop. */
export async function stopRule(
  root: string,
  stop: StopEvent,
  host: Pick<Situation, "settings" | "traits">,
): Promise<(situation: Situation) => Effects> {
  const earlier = stop.earlier ?? (isSlight(stop.reply) ? await earlierMessages(stop) : []);
  const hash = stop.reply === null ? null : await sha256(directiveFor(host) + stop.reply);
  const reopenTurn = (turn: string): Pending | null => {
    const request = reopen(root, stop, turn);
    return request && { ...request, output: host.settings.output };
  };
  return (situation) => onStop({ ...stop, earlier }, { ...situation, reopen: reopenTurn }, hash);
}
