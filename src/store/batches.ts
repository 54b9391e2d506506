// The batches of one streaming message, shared between hook processes that overlap and finish in
// any order. Each appends a line to one file, and the first line for an index stands. A process
// keeps the file open, so the last batch may delete it while earlier ones still read.

import { openPrivate, readAt, remove, writeAll } from "../base/files.ts";
import { parseJson } from "../base/json.ts";
import { pause } from "../base/time.ts";
import type { Checkpoint } from "../display/pieces.ts";

/** One batch. A `null` delta says that its hook never came, so the host drew it unchanged. */
export interface Slot {
  index: number;
  delta: string | null;
  /** Whether the delta is sealed with the message's id. */
  sealed?: boolean;
  display?: "both" | "card";
  /** In a second line for its index, which stands for all batches up to it. */
  checkpoint?: Checkpoint;
}

/** How a batch is shared. */
interface Sharing {
  final: boolean;
  /** How long earlier batches are waited for, before they are marked as lost. */
  patienceMs: number;
  /** Sums up the batches so far, if it can, so that the next need not read them. */
  checkpointOf?(slots: Slot[]): Promise<Checkpoint | null>;
}

const POLL_MS = 5;
/** How much of the file before a batch's own line is searched for a checkpoint. */
const TAIL_BYTES = 4096;
/** How long a missing batch is looked for only there. */
const TAIL_PATIENCE_MS = 250;

/** A line that is still being written, or was torn by a kill, counts as missing. */
function linesFrom(file: Deno.FsFile, start: number): Slot[] {
  const text = new TextDecoder().decode(readAt(file, start, file.statSync().size - start));
  return text.split("\n").filter((line) => line.startsWith('{"index"'))
    .flatMap((line) => parseJson(line) as Slot | null ?? []);
}

/** Each batch from one index to another, or `undefined` where it is missing. */
function batches(lines: Slot[], from: number, to: number): (Slot | undefined)[] {
  const written = lines.filter(({ checkpoint }) => !checkpoint).reverse();
  const firsts = new Map(written.map((slot) => [slot.index, slot]));
  return Array.from({ length: to - from + 1 }, (_, offset) => firsts.get(from + offset));
}

/** The latest checkpoint and the batches after it, or `null` if the whole file must be read. */
function sinceCheckpoint(lines: Slot[], index: number): (Slot | undefined)[] | null {
  const latest = lines.findLast((line) => line.checkpoint && line.index < index);
  if (!latest || lines.some(({ delta }) => delta === null)) return null;
  return [latest, ...batches(lines, latest.index + 1, index)];
}

/**
 * Stores a batch and returns it with those before it, back to a checkpoint unless it is the last.
 * Late ones are waited for and then marked as lost, so that every process comes to the same view.
 */
export async function shareBatch(path: string, own: Slot, sharing: Sharing): Promise<Slot[]> {
  const { final, patienceMs, checkpointOf } = sharing;
  const { index } = own;
  if (index === 0 && final) return [own];
  using file = openPrivate(path, { read: true, append: true });
  const append = (slot: Slot): void => writeAll(file, `\n${JSON.stringify(slot)}\n`);
  const tailStart = Math.max(0, file.statSync().size - TAIL_BYTES);
  try {
    append(own);
  } catch (error) {
    // The disk has just filled up. Only this batch can still let go of what was held back.
    const earlier = batches(linesFrom(file, 0), 0, index - 1);
    if (earlier.includes(undefined)) throw error;
    return [...earlier as Slot[], { index, delta: null }, own];
  }

  async function noteForLater(slots: Slot[]): Promise<void> {
    // A loss is noted again, so that the end of the file always shows it.
    const lost = slots.find(({ delta }) => delta === null);
    const checkpoint = !lost && !final && await checkpointOf?.(slots);
    try {
      if (lost) append(lost);
      else if (final) remove(path);
      else if (checkpoint) append({ index, delta: "", display: slots[0]!.display, checkpoint });
    } catch {
      // This batch is stored, so it must be drawn. The next one finds the disk full.
    }
  }

  for (const began = Date.now();; await pause(POLL_MS)) {
    const waited = Date.now() - began;
    const trustsTail = !final && waited < Math.min(TAIL_PATIENCE_MS, patienceMs);
    const recent = trustsTail ? sinceCheckpoint(linesFrom(file, tailStart), index) : null;
    const slots = recent ?? batches(linesFrom(file, 0), 0, index);
    if (slots.every((slot) => slot !== undefined)) {
      await noteForLater(slots);
      return slots;
    }
    if (waited < patienceMs) continue;
    for (const [missing, slot] of slots.entries()) {
      if (!slot) append({ index: missing, delta: null });
    }
  }
}
