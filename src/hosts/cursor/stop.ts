// Cursor gives a reply's text to one hook and its stop to another, in either order. They exchange
// it through a note.

import { tryStat } from "../../base/files.ts";
import { type Payload, textOf } from "../../base/json.ts";
import { seal, unseal } from "../../base/crypto.ts";
import { type Clock, SYSTEM_CLOCK } from "../../base/time.ts";
import { roundsOf, textAt } from "../../transcript/final.ts";
import type { EventBase, StopEvent } from "../../turn/event.ts";
import type { HookCall, TurnNotes } from "../adapter.ts";

/** How long a stop waits for its text. */
const TIMEOUT_MS = 1500;
/** How long to wait for a later message, if the current one may not be the last. */
const SETTLE_MS = 300;
const POLL_MS = 25;

/** Identifies a stop by its generation and by how many follow-ups came before it. */
interface Round {
  generation: string | null;
  loops: number;
}

/** What is known of the running turn. */
export interface TurnNote {
  /** The transcript's size at the prompt. Until it has grown, its last reply is an old one. */
  size?: number;
  /**
   * The latest message, encrypted with its generation's id, which only that turn's hooks receive.
   */
  reply?: string;
  /** A stop that timed out waiting for its message, and whether the transcript had the text. */
  missed?: Round & { hadText: boolean };
}

function stopOf(base: EventBase, { generation, loops }: Round, reply: string | null): StopEvent {
  return {
    ...base,
    kind: "stop",
    reply,
    messageId: generation && `${generation} ${loops}`,
    sentBack: loops > 0,
    usedTool: false,
    exemption: null,
    backgroundTasks: [],
  };
}

async function textFor({ reply }: TurnNote, { generation }: Round): Promise<string | null> {
  return reply ? await unseal(reply, generation ?? "") : null;
}

async function awaitText(
  base: EventBase,
  round: Round,
  { notes, clock }: { notes: TurnNotes; clock: Clock },
): Promise<string | null> {
  for (const began = clock.now();; await clock.pause(POLL_MS)) {
    const text = await textFor(notes.read<TurnNote>(base), round);
    const wait = text === null ? TIMEOUT_MS : text.includes("[[PLAIN_SPEAK") ? 0 : SETTLE_MS;
    if (clock.now() - began >= wait) return text;
  }
}

/** Reads this round from the transcript, if it has been written yet. */
async function fromTranscript(
  base: EventBase,
  { loops }: Round,
  { size = loops ? 0 : Infinity }: TurnNote,
): Promise<Pick<StopEvent, "reply" | "usedTool"> | null> {
  if ((tryStat(base.transcript ?? "")?.size ?? 0) <= size) return null;
  const { recentTurns } = await import("../shared/hook/transcript_stop.ts");
  const [turn] = await recentTurns(base, 1);
  const round = turn && roundsOf(turn).at(-1)!;
  if (!turn || !round || round.ours !== loops > 0) return null;
  return { reply: textAt(turn, round.reply), usedTool: round.usedTool };
}

/** A completed turn's stop, or `null` if the repair reply has not arrived yet. */
export async function onStop(
  base: EventBase,
  { payload, clock = SYSTEM_CLOCK }: HookCall,
  notes: TurnNotes,
): Promise<StopEvent | null> {
  const loops = typeof payload.loop_count === "number" ? payload.loop_count : 0;
  const round = { generation: textOf(payload.generation_id), loops };
  if (!await notes.isRecorded(base)) return stopOf(base, round, null);
  const early = await awaitText(base, round, { notes, clock });
  const written = loops || !early
    ? await fromTranscript(base, round, notes.read<TurnNote>(base))
    : null;
  const missed = { ...round, hadText: Boolean(written?.reply) };
  const note = await notes.swap<TurnNote>(base, () => early ? null : { missed });
  const reply = await textFor(note, round) ?? early ?? written?.reply ?? null;
  if (reply === null && loops) return null;
  const stop = { ...stopOf(base, round, reply), usedTool: written?.usedTool ?? false };
  return { ...stop, exemption: payload.status === "completed" ? null : "host-cannot-ask" };
}

/**
 * Saves a message for its stop. If that stop has timed out, returns a stop that cannot be repaired.
 */
export async function onResponse(
  base: EventBase,
  payload: Payload,
  notes: TurnNotes,
): Promise<StopEvent | null> {
  const text = textOf(payload.text);
  if (text === null) return null;
  const generation = textOf(payload.generation_id);
  const reply = await seal(text, generation ?? "");
  const isLate = (note: TurnNote): boolean => note.missed?.generation === generation;
  const note = await notes.swap<TurnNote>(
    base,
    (note) => isLate(note) ? null : { size: note.size, reply },
  );
  if (!isLate(note) || note.missed!.hadText) return null;
  const stop = stopOf(base, note.missed!, text);
  return { ...stop, messageId: `${stop.messageId} late`, exemption: "host-cannot-ask" };
}
