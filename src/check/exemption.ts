// Why a repair that a reply calls for is not held against its turn.

import { decisionsFile } from "../store/layout.ts";
import { selectRecords } from "../store/select.ts";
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
export function hookExemptions(root: string): (audited: AuditedTurn) => void {
  let bySession: Map<string, Pick<Decision, "turn" | "inputChars" | "reason">[]> | undefined;
  return ({ record, replyChars }) => {
    if (!record?.finding || record.asked) return;
    bySession ??= Map.groupBy(
      selectRecords<Decision>([decisionsFile(root)], {
        isWanted: ({ reason }) => Object.hasOwn(EXEMPTIONS, reason),
      }).map(({ host, session, turn, inputChars, reason }) => (
        { name: `${host} ${session}`, turn, inputChars, reason }
      )),
      ({ name }) => name,
    );
    // A host that gives its hooks no turn id has its turns counted, and is matched by length.
    const decision = bySession.get(`${record.host} ${record.session}`)?.find((
      { turn, inputChars },
    ) => turn === record.turn || (/^\d+$/.test(turn) && inputChars === replyChars));
    if (!decision) return;
    record.excuse = decision.reason as TurnExemption;
    record.finding = false;
  };
}
