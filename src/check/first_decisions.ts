// Some hosts keep no trace of the directive. There, our own log shows when we became active.

import { unlessMissing } from "../base/files.ts";
import { decisionsFile } from "../store/layout.ts";
import { parseRecord } from "../store/read.ts";
import type { SessionInfo, Turn } from "../transcript/model.ts";
import type { Decision } from "../turn/records.ts";

/** Enough of a decision to find its turn. */
export type FirstDecision = Pick<Decision, "ts" | "turn" | "inputChars">;

/** How a session is named in {@linkcode readFirstDecisions}. */
export function sessionName({ host, id }: Pick<SessionInfo, "host" | "id">): string {
  return `${host} ${id}`;
}

/** Each session's earliest decision by a hook. */
export function readFirstDecisions(root: string): Map<string, FirstDecision> {
  const first = new Map<string, FirstDecision>();
  for (
    const line of unlessMissing(() => Deno.readTextFileSync(decisionsFile(root)), "").split("\n")
  ) {
    const decision = parseRecord<Decision>(line);
    // `rewrite` decides on old turns too, long after they were written.
    if (!decision || decision.dryRun || decision.reason === "rewritten") continue;
    const { host, session, ts, turn, inputChars } = decision;
    const name = sessionName({ host, id: session });
    if (!first.has(name)) first.set(name, { ts, turn, inputChars });
  }
  return first;
}

/** Whether a decision had been made by the end of a turn, which is when the next one starts. */
export function decidedBy(
  decision: FirstDecision,
  { turn, next }: { turn: Turn; next: Turn | undefined },
): boolean {
  if (decision.turn === turn.id) return true;
  if (turn.ts) return !next?.ts || Date.parse(decision.ts) < Date.parse(next.ts);
  return turn.steps.some((step) =>
    step.kind === "text" && step.text.length === decision.inputChars
  );
}
