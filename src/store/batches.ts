// The batches of one streaming message, shared between hook processes that overlap and finish in
// any order. Each appends a line to one file, and the first line for an index stands. A process
// keeps the file open, so the last batch may delete it while earlier ones still read.

import { openPrivate, readAt, remove, writeAll } from "../base/files.ts";

/** One batch. A `null` delta says that its hook never came, so the host drew it unchanged. */
export interface Slot {
  index: number;
  delta: string | null;
  /** Whether the delta is sealed with the message's id. */
  sealed?: boolean;
  display?: "both" | "card";
}

const POLL_MS = 5;

function readSlots(file: Deno.FsFile): Map<number, Slot> {
  const slots = new Map<number, Slot>();
  const text = new TextDecoder().decode(readAt(file, 0, file.statSync().size));
  for (const line of text.split("\n")) {
    try {
      const slot: Slot = line && JSON.parse(line);
      if (slot && !slots.has(slot.index)) slots.set(slot.index, slot);
    } catch {
      // Still being written, or torn by a kill: its index counts as missing.
    }
  }
  return slots;
}

/**
 * Stores a batch and returns it with all before it, waiting for those that are late. After
 * `patienceMs` it marks them as lost, so that every process comes to the same view.
 */
export async function shareBatch(
  path: string,
  own: Slot,
  { final, patienceMs }: { final: boolean; patienceMs: number },
): Promise<Slot[]> {
  if (own.index === 0 && final) return [own];
  using file = openPrivate(path, { read: true, append: true });
  const append = (slot: Slot): void => writeAll(file, `\n${JSON.stringify(slot)}\n`);
  const indexes = Array.from({ length: own.index + 1 }, (_, index) => index);
  try {
    append(own);
  } catch (error) {
    // The disk has just filled up. Only this batch can still let go of what was held back.
    const slots = readSlots(file);
    const earlier = indexes.slice(0, -1).flatMap((index) => slots.get(index) ?? []);
    if (earlier.length < own.index) throw error;
    return [...earlier, { index: own.index, delta: null }, own];
  }
  for (const deadline = Date.now() + patienceMs;;) {
    const slots = readSlots(file);
    const missing = indexes.filter((index) => !slots.has(index));
    if (!missing.length) {
      const all = indexes.map((index) => slots.get(index)!);
      // A hook that was given up on may yet come, and must find that out.
      if (final && all.every(({ delta }) => delta !== null)) remove(path);
      return all;
    }
    if (Date.now() >= deadline) missing.forEach((index) => append({ index, delta: null }));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
