// Some hosts keep no trace of the directive. For those, the log shows when Plain Speak started.

import { firstDecisions } from "../store/log.ts";
import type { SessionInfo, Turn } from "../transcript/model.ts";
import { answerOutcome, type Decision } from "../turn/records.ts";

/** The fields of a decision that identify its turn. */
export type FirstDecision = Pick<Decision, "ts" | "turn" | "inputChars">;

/** How a session is named in {@linkcode readFirstDecisions}. */
export function sessionName({ host, id }: Pick<SessionInfo, "host" | "id">): string {
  return `${host} ${id}`;
}

/** Each session's earliest decision by a hook. */
export function readFirstDecisions(root: string): Map<string, FirstDecision> {
  // `rewrite` decides on old turns too, long after they were written.
  const first = firstDecisions(
    root,
    ({ dryRun, reason }) => !dryRun && reason !== "rewritten" && !answerOutcome({ reason }),
  );
  return new Map(first.map(({ host, session, ts, turn, inputChars }) => [
    sessionName({ host, id: session }),
    { ts, turn, inputChars },
  ]));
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
