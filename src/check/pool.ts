// Audits many files on all cores, and reports them in the order given.

import { type AuditedTurn, auditFile, type AuditOptions, type FileOutcome } from "./audit.ts";
import type { Input } from "./inputs.ts";
import type { AuditedFile } from "./worker.ts";

/** The main thread streams a larger file, so that its turns are never all in memory. */
const MAX_QUEUED_BYTES = 64 * 2 ** 20;
/** Starting a worker takes about as long as reading this many bytes. */
const BYTES_PER_WORKER = 32 * 2 ** 20;
const MAX_WORKERS = 7;
/** How often the main thread pauses its own work to receive the workers' messages. */
const LISTEN_MS = 100;

interface Listener {
  turn(turn: AuditedTurn): void;
  file(input: Input, outcome: FileOutcome): void;
}

/** Audits every input. The listener is called for each turn of a file, then for the file. */
export async function auditAll(
  inputs: Input[],
  job: AuditOptions,
  listener: Listener,
): Promise<void> {
  const { auditNext, startWorker } = await import("./worker.ts");
  const isQueued = ({ size }: Input): boolean => size !== null && size <= MAX_QUEUED_BYTES;
  const files = inputs.map((input, index) => ({ ...input, index })).filter(isQueued);
  const queue = { job, files, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const bytes = files.reduce((sum, { size }) => sum + size!, 0);
  const count = Math.min(navigator.hardwareConcurrency - 1, MAX_WORKERS, bytes / BYTES_PER_WORKER);
  const workers = Array.from({ length: count }, () => startWorker(queue));

  const done = new Map<number, AuditedFile>();
  let wake = (): void => {};
  let lostWorker = false;
  for (const worker of workers) {
    worker.onmessage = ({ data }) => {
      done.set(data.index, data);
      wake();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      lostWorker = true;
      wake();
    };
  }

  let listenedAt = performance.now();
  /** Audits queued files until this one is done. Returns `undefined` if a worker has crashed. */
  async function waitFor(index: number): Promise<AuditedFile | undefined> {
    while (!done.has(index)) {
      const audited = await auditNext(queue);
      if (audited) done.set(audited.index, audited);
      else if (lostWorker) break;
      else if (!done.has(index)) await new Promise<void>((resolve) => wake = resolve);
      if (performance.now() - listenedAt < LISTEN_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      listenedAt = performance.now();
    }
    const audited = done.get(index);
    done.delete(index);
    return audited;
  }

  try {
    for (const [index, input] of inputs.entries()) {
      const audited = isQueued(input) ? await waitFor(index) : undefined;
      const emit = (turn: AuditedTurn): void => listener.turn(turn);
      audited?.turns.forEach(emit);
      listener.file(input, audited?.outcome ?? await auditFile(input.path, job, emit));
    }
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
