// Claude Code streams a message in batches, and starts a hook process for each. The processes
// overlap and finish in any order, so they share the batches through one append-only file. If an
// index appears twice, its first line counts. Each process keeps the file open, so the last one
// may delete it while the others are still reading.

import { openPrivate, readAt, remove, writeAll } from "../base/files.ts";
import { parseJson } from "../base/json.ts";
import { pause } from "../base/time.ts";
import type { Checkpoint } from "../display/pieces.ts";

/** One batch. A `null` delta means that its hook never ran, so the host drew it unchanged. */
export interface StoredBatch {
  index: number;
  delta: string | null;
  /** Whether the delta is encrypted with the message's id. */
  sealed?: boolean;
  display?: "both" | "card";
  /** A summary of all batches up to this index. It is written as a second line for the index. */
  checkpoint?: Checkpoint;
}

interface ShareOptions {
  final: boolean;
  /** How long to wait for earlier batches before marking them as lost. */
  timeoutMs: number;
  /** Summarises the batches so far if it can, so that later processes need not read them. */
  checkpointOf?(batches: StoredBatch[]): Promise<Checkpoint | null>;
}

const POLL_MS = 5;
/** How much of the file before a batch's own line is searched for a checkpoint. */
const TAIL_BYTES = 4096;
/** How long to look for a missing batch in those bytes alone, before reading the whole file. */
const TAIL_TIMEOUT_MS = 250;

/** A line that is still being written, or was cut off by a kill, counts as missing. */
function linesFrom(file: Deno.FsFile, start: number): StoredBatch[] {
  const text = new TextDecoder().decode(readAt(file, start, file.statSync().size - start));
  return text.split("\n").filter((line) => line.startsWith('{"index"'))
    .flatMap((line) => parseJson(line) as StoredBatch | null ?? []);
}

/** Each batch from one index to another, or `undefined` where it is missing. */
function batchesBetween(
  lines: StoredBatch[],
  from: number,
  to: number,
): (StoredBatch | undefined)[] {
  const written = lines.filter(({ checkpoint }) => !checkpoint).reverse();
  const firsts = new Map(written.map((batch) => [batch.index, batch]));
  return Array.from({ length: to - from + 1 }, (_, offset) => firsts.get(from + offset));
}

/** The latest checkpoint and the batches after it, or `null` if the whole file must be read. */
function sinceCheckpoint(lines: StoredBatch[], index: number): (StoredBatch | undefined)[] | null {
  const latest = lines.findLast((line) => line.checkpoint && line.index < index);
  if (!latest || lines.some(({ delta }) => delta === null)) return null;
  return [latest, ...batchesBetween(lines, latest.index + 1, index)];
}

/**
 * Stores a batch and returns it with the earlier ones. The list may start at a checkpoint, except
 * for the final batch. A batch that is still missing at the timeout is marked as lost in the file,
 * so that all processes agree.
 */
export async function shareBatch(
  path: string,
  own: StoredBatch,
  options: ShareOptions,
): Promise<StoredBatch[]> {
  const { final, timeoutMs, checkpointOf } = options;
  const { index } = own;
  if (index === 0 && final) return [own];
  using file = openPrivate(path, { read: true, append: true });
  const append = (batch: StoredBatch): void => writeAll(file, `\n${JSON.stringify(batch)}\n`);
  const tailStart = Math.max(0, file.statSync().size - TAIL_BYTES);
  try {
    append(own);
  } catch (error) {
    // The disk is full. Reporting a lost batch makes the caller draw the text that it held back.
    const earlier = batchesBetween(linesFrom(file, 0), 0, index - 1);
    if (earlier.includes(undefined)) throw error;
    return [...earlier as StoredBatch[], { index, delta: null }, own];
  }

  async function leaveHint(batches: StoredBatch[]): Promise<void> {
    // Repeat the line of a lost batch, because later processes may read only the end of the file.
    const lost = batches.find(({ delta }) => delta === null);
    const checkpoint = !lost && !final && await checkpointOf?.(batches);
    try {
      if (lost) append(lost);
      else if (final) remove(path);
      else if (checkpoint) append({ index, delta: "", display: batches[0]!.display, checkpoint });
    } catch {
      // This batch is stored, so it must be drawn. The next process will handle the full disk.
    }
  }

  for (const began = Date.now();; await pause(POLL_MS)) {
    const waited = Date.now() - began;
    const trustsTail = !final && waited < Math.min(TAIL_TIMEOUT_MS, timeoutMs);
    const recent = trustsTail ? sinceCheckpoint(linesFrom(file, tailStart), index) : null;
    const batches = recent ?? batchesBetween(linesFrom(file, 0), 0, index);
    if (batches.every((batch) => batch !== undefined)) {
      await leaveHint(batches);
      return batches;
    }
    if (waited < timeoutMs) continue;
    for (const [missing, batch] of batches.entries()) {
      if (!batch) append({ index: missing, delta: null });
    }
  }
}
