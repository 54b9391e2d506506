// Gathers what the policy needs for a stop. This imports the card rules, so only a stop loads it.

import { linesBackward } from "../base/json_lines.ts";
import { decisionsFile, outputFile } from "../store/layout.ts";
import { type AnyRecord, parseRecord } from "../store/read.ts";
import { readState } from "../store/sessions.ts";
import type { StopEvent } from "../turn/event.ts";
import { hasStopped, isBrief, stopsOf } from "../turn/judge.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import type { Effects, PendingRepair, PolicyInput } from "../turn/state.ts";
import { onStop } from "../turn/stop.ts";
import { directiveFor } from "../turn/wording.ts";
import { isCurrentTurn } from "./missed_stop.ts";

/** How many lines to search for a repair that was cancelled moments ago. */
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

/** Rebuilds a turn's pending repair from its records, if a prompt in another window cancelled it. */
function reopen(
  root: string,
  event: StopEvent,
  turn: string,
): Omit<PendingRepair, "output"> | null {
  const record = findRecent<OutputRecord>(outputFile(root, event), (one) => one.turn === turn);
  const decision = record &&
    findRecent<Decision>(decisionsFile(root), ({ id }) => id === record.id);
  if (!record || decision?.reason !== "moved-on") return null;
  const text = record.reply + (record.rawCard ? `\n\n[[PLAIN_SPEAK]]\n${record.rawCard}` : "");
  return { stop: "", text, record, decision };
}

/** Adds what a stop's payload lacks from the transcript: the earlier messages, or all the text. */
async function withTranscript(root: string, event: StopEvent): Promise<StopEvent> {
  const { host, session, transcript, reply, earlier } = event;
  if (!transcript || !isBrief(reply) || (earlier && reply !== null)) return event;
  const { readRecentTurns } = await import("../hosts/read.ts");
  const recent = await readRecentTurns(transcript, { host, session, count: 1 }).catch(() => null);
  const turn = recent?.turns.at(-1);
  const stored = turn && stopsOf(turn).at(-1);
  if (!turn || !stored) return event;
  // The transcript may lag behind the hook, and lack only the last message.
  if (stored.reply === null || stored.reply.trim() === reply?.trim()) {
    return { ...event, earlier: earlier ?? stored.earlier };
  }
  // It may also still end on the previous turn, or on the stop before this one.
  const { activity } = readState(root, event);
  const isThisStop = activity && isCurrentTurn(turn, activity) && hasStopped(turn) &&
    (stored.sentBack || (!event.sentBack && activity.state === "working"));
  if (reply?.trim() || !isThisStop) return event;
  return { ...event, reply: stored.reply, earlier: stored.earlier, usedTool: stored.usedTool };
}

/** The policy for one stop. */
export async function stopRule(
  root: string,
  event: StopEvent,
  host: Pick<PolicyInput, "settings" | "traits">,
): Promise<(input: PolicyInput) => Effects> {
  const stop = await withTranscript(root, event);
  const hash = stop.reply === null ? null : await sha256(directiveFor(host) + stop.reply);
  const reopenTurn = (turn: string): PendingRepair | null => {
    const repair = reopen(root, stop, turn);
    return repair && { ...repair, output: host.settings.output };
  };
  return (input) => onStop(stop, { ...input, reopen: reopenTurn }, hash);
}
