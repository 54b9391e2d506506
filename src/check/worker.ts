// Runs in the main thread and in each worker. Workers start from `import.meta.url`. That works in a
// bundle too, because a dynamically imported file is a chunk of its own.

import { type AuditedTurn, auditFile, type AuditOptions, type FileOutcome } from "./audit.ts";

const WORKER_NAME = "plain-speak-check";

/** Files that any thread may take. */
interface Queue {
  job: AuditOptions;
  files: { index: number; path: string }[];
  /** How many have been taken, in shared memory. */
  taken: Int32Array;
}

/** One file's audit. */
export interface AuditedFile {
  index: number;
  turns: AuditedTurn[];
  outcome: FileOutcome;
}

/** Takes the next file from the queue and audits it; `null` when none is left. */
export async function auditNext({ job, files, taken }: Queue): Promise<AuditedFile | null> {
  const file = files[Atomics.add(taken, 0, 1)];
  if (!file) return null;
  const turns: AuditedTurn[] = [];
  const outcome = await auditFile(file.path, job, (turn) => turns.push(turn));
  return { index: file.index, turns, outcome };
}

/** Starts a worker on the queue. It posts each {@linkcode AuditedFile}. */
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
