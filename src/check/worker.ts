// Runs in the main thread and in each worker. It starts workers from its own address, which holds
// in a bundle too: imported dynamically, it is a chunk of its own.

import { type AuditedTurn, auditFile, type FileOutcome, type Job } from "./audit.ts";

const WORKER_NAME = "plain-speak-check";

/** Files that any thread may take. */
interface Queue {
  job: Job;
  files: { index: number; path: string }[];
  /** How many have been taken, in shared memory. */
  taken: Int32Array;
}

/** One file's audit. */
export interface Audited {
  index: number;
  turns: AuditedTurn[];
  outcome: FileOutcome;
}

/** Takes the next file from the queue and audits it; `null` when none is left. */
export async function auditNext({ job, files, taken }: Queue): Promise<Audited | null> {
  const file = files[Atomics.add(taken, 0, 1)];
  if (!file) return null;
  const turns: AuditedTurn[] = [];
  const outcome = await auditFile(file.path, job, (turn) => turns.push(turn));
  return { index: file.index, turns, outcome };
}

/** Starts a worker on the queue. It posts each {@linkcode Audited}. */
export function startWorker(queue: Queue): Worker {
  const worker = new Worker(import.meta.url, { type: "module", name: WORKER_NAME });
  worker.postMessage(queue);
  return worker;
}

if (self.name === WORKER_NAME) {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  scope.onmessage = async ({ data }) => {
    for (let audited; (audited = await auditNext(data));) scope.postMessage(audited);
  };
}
