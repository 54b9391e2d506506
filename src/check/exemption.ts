// Why a repair that a reply calls for is not held against its turn.

import type { RecordFile } from "../store/record_file.ts";
import type { Turn } from "../transcript/model.ts";
import { exemptionIn, turnExemption } from "../turn/ask.ts";
import type { JudgedTurn } from "../turn/judge.ts";
import { type Decision, ORPHAN_MS, type TurnExemption } from "../turn/records.ts";
import type { AuditedTurn } from "./audit.ts";

/** The stop hook's reasons not to ask, and two more for a turn that it did not get to settle. */
export type AuditExemption = TurnExemption | "off" | "in-flight";

/** The reasons of a decision that exempt its turn. */
const EXEMPTIONS: Readonly<Record<TurnExemption, true>> = {
  "sent-back": true,
  "token-limit": true,
  plan: true,
  "background-work": true,
  "answer-would-be-hidden": true,
  "host-cannot-ask": true,
};

/** What a transcript shows of why the hook did not ask, or is still waiting; `null` if it owed. */
export function exemptionFor(turn: Turn, judged: JudgedTurn, now: number): AuditExemption | null {
  if (turn.off) return "off";
  if (judged.asked) {
    const isRecent = now - Date.parse(turn.ts ?? "") < ORPHAN_MS;
    return turn.end === "open" && isRecent ? "in-flight" : null;
  }
  const stop = { sentBack: judged.sentBack, exemption: exemptionIn(turn) };
  return turnExemption(stop, turn.background === true);
}

/** Withdraws findings that the hook exempted: it sees what a transcript does not, such as a view. */
export function hookExemptions(log: RecordFile<Decision>): (audited: AuditedTurn) => void {
  let last: { name: string; exempted: Decision[] } | undefined;
  return ({ record, replyChars }) => {
    if (!record?.finding || record.asked) return;
    const name = `${record.host} ${record.session}`;
    if (last?.name !== name) {
      const decisions = log.records(log.latest([record]));
      last = {
        name,
        exempted: [...decisions.filter(({ reason }) => Object.hasOwn(EXEMPTIONS, reason))],
      };
    }
    // A host that gives its hooks no turn id has its turns counted, and is matched by length.
    const decision = last.exempted.find(({ turn, inputChars }) =>
      turn === record.turn || (/^\d+$/.test(turn) && inputChars === replyChars)
    );
    if (!decision) return;
    record.excuse = decision.reason as TurnExemption;
    record.finding = false;
  };
}
