// The reasons why a reply that lacks its card is not a finding.

import { decisionsFile } from "../store/layout.ts";
import { selectRecords } from "../store/select.ts";
import type { Turn } from "../transcript/model.ts";
import { exemptionIn, turnExemption } from "../turn/ask.ts";
import type { JudgedTurn } from "../turn/judge.ts";
import { type Decision, ORPHAN_MS, type TurnExemption } from "../turn/records.ts";
import type { AuditedTurn } from "./audit.ts";

/** The stop hook's exemptions, plus a session that is off and a repair that is still running. */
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

/** The exemption that the transcript shows for a turn, or `null` if it shows none. */
export function exemptionFor(turn: Turn, judged: JudgedTurn, now: number): AuditExemption | null {
  if (turn.off) return "off";
  if (judged.asked) {
    const isRecent = now - Date.parse(turn.ts ?? "") < ORPHAN_MS;
    return turn.end === "open" && isRecent ? "in-flight" : null;
  }
  const stop = { sentBack: judged.sentBack, exemption: exemptionIn(turn) };
  return turnExemption(stop, turn.background === true);
}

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
