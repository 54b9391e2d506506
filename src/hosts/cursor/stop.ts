// `stop` has no text, and may come before or after the `afterAgentResponse` that has it.

import { roundsOf, textAt } from "../../transcript/final.ts";
import type { EventBase, StopEvent } from "../../turn/event.ts";
import type { HookCall } from "../adapter.ts";
import { textOf } from "../../base/json.ts";
import { isRecorded, readNote, type Round, sizeOf, swapNote, type TurnNote } from "./turn_note.ts";

/** How long a stop waits for its text. */
const PATIENCE_MS = 1500;
/** How long it waits for a later message, when the one at hand could be mere narration. */
const SETTLE_MS = 300;
const POLL_MS = 25;

function stopOf(base: EventBase, { generation, loops }: Round, reply: string | null): StopEvent {
  return {
    ...base,
    kind: "stop",
    reply,
    messageId: generation && `${generation} ${loops}`,
    sentBack: loops > 0,
    usedTool: false,
    bar: null,
    backgroundTasks: [],
  };
}

function textFor({ reply }: TurnNote, { generation }: Round): string | null {
  const isOther = generation && reply?.generation && reply.generation !== generation;
  return reply && !isOther ? reply.text : null;
}

async function awaitText(root: string, base: EventBase, round: Round): Promise<void> {
  for (const began = Date.now();; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    const text = textFor(readNote(root, base), round);
    const wait = text === null ? PATIENCE_MS : text.includes("[[PLAIN_SPEAK") ? 0 : SETTLE_MS;
    if (Date.now() - began >= wait) return;
  }
}

/** This round as the transcript has it, if it has it yet. */
async function fromTranscript(
  base: EventBase,
  { loops }: Round,
  { size }: TurnNote,
): Promise<Pick<StopEvent, "reply" | "usedTool"> | null> {
  if (sizeOf(base.transcript) <= (size ?? (loops ? 0 : Infinity))) return null;
  const { recentTurns } = await import("../shared/hook/transcript_stop.ts");
  const [turn] = await recentTurns(base, 1);
  const round = turn && roundsOf(turn).at(-1)!;
  if (!turn || !round || round.ours !== loops > 0) return null;
  return { reply: textAt(turn, round.reply), usedTool: round.usedTool };
}

/** A completed turn's stop, or `null` when the answer to a request may yet come by itself. */
export async function onStop(base: EventBase, call: HookCall): Promise<StopEvent | null> {
  const { root, payload } = call;
  const loops = typeof payload.loop_count === "number" ? payload.loop_count : 0;
  const round = { generation: textOf(payload.generation_id), loops };
  if (!await isRecorded(base, call)) return stopOf(base, round, null);
  await awaitText(root, base, round);
  const early = readNote(root, base);
  const written = loops || !textFor(early, round) ? await fromTranscript(base, round, early) : null;
  const missed = { ...round, hadText: Boolean(written?.reply) };
  const note = await swapNote(root, base, (note) => textFor(note, round) ? null : { missed });
  const reply = textFor(note, round) ?? written?.reply ?? null;
  if (reply === null && loops) return null;
  const stop = { ...stopOf(base, round, reply), usedTool: written?.usedTool ?? false };
  return { ...stop, bar: payload.status === "completed" ? null : "host-cannot-ask" };
}

/** Keeps a message for its stop. If that has come and gone, this is the stop, too late to ask. */
export async function onResponse(base: EventBase, call: HookCall): Promise<StopEvent | null> {
  const text = textOf(call.payload.text);
  if (text === null || !await isRecorded(base, call)) return null;
  const generation = textOf(call.payload.generation_id);
  const isLate = (note: TurnNote): boolean => note.missed?.generation === generation;
  const note = await swapNote(
    call.root,
    base,
    (note) => isLate(note) ? null : { size: note.size, reply: { generation, text } },
  );
  if (!isLate(note) || note.missed!.hadText) return null;
  const stop = stopOf(base, note.missed!, text);
  return { ...stop, messageId: `${stop.messageId} late`, bar: "host-cannot-ask" };
}
