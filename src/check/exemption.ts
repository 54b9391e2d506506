// Applies the exemptions that only the decisions log knows of.

import { decisionsFile } from "../store/layout.ts";
import { selectRecords } from "../store/select.ts";
import type { Decision, TurnExemption } from "../turn/records.ts";
import type { AuditedTurn } from "./audit.ts";

/** The reasons of a decision that exempt its turn. */
const EXEMPTIONS: Readonly<Record<TurnExemption, true>> = {
  "sent-back": true,
  "token-limit": true,
  plan: true,
  "background-work": true,
  "answer-would-be-hidden": true,
  "host-cannot-ask": true,
};

/** Withdraws findings that the log shows as exempt. The hook can see more, such as focus view. */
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
    // If the host gives no turn ids, the log has only a count, so match on the reply's length.
    const decision = bySession.get(`${record.host} ${record.session}`)?.find((
      { turn, inputChars },
    ) => turn === record.turn || (/^\d+$/.test(turn) && inputChars === replyChars));
    if (!decision) return;
    record.excuse = decision.reason as TurnExemption;
    record.finding = false;
  };
}
