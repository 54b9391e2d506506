// A session's final replies, each with its place in the store, and which of them lack a card.

import type { Settings } from "../config/schema.ts";
import { outputFile } from "../store/layout.ts";
import { sessionDecisions } from "../store/log.ts";
import { readRecords } from "../store/read.ts";
import type { SessionInfo, Turn } from "../transcript/model.ts";
import { viewTurns } from "../session/turns/view_records.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { judgeTurn } from "../turn/judge.ts";
import { newRecord, ORPHAN_MS, type OutputRecord } from "../turn/records.ts";

/** A session as read from its transcript, with the settings of its folder. */
export interface Conversation {
  info: SessionInfo;
  turns: Turn[];
  settings: Settings;
  transcript: string | null;
  /** When the transcript last changed, in epoch milliseconds. */
  modified: number;
}

/** One turn's final reply. */
export interface Reply {
  conversation: Conversation;
  /** The turn's index in the session, and the reply's in the turn. */
  index: number;
  step: number;
  /** The id of the decision that gives it a card: the same in every run. */
  id: string;
  /** Its record as the hook would write it, under the id and time of the hook's own, if any. */
  record: OutputRecord;
}

/** What the store holds of a session at one moment. */
interface Known {
  records: Map<string, OutputRecord>;
  decisions: Set<string>;
}

const OWN_ID = "rewrite-";

/** Reads what the store holds of a session now. */
export function readKnown(root: string, { host, id: session }: SessionInfo): Known {
  const { records } = readRecords<OutputRecord>(outputFile(root, { host, session }));
  return {
    records: new Map(records.map((record) => [record.id, record])),
    decisions: new Set(sessionDecisions(root, { host, session }).records.map(({ id }) => id)),
  };
}

/** Each turn's record from a hook, paired as the viewers pair them. */
function pairRecords({ turns, settings }: Conversation, known: Known) {
  const records = [...known.records.values()].filter(({ id }) => !id.startsWith(OWN_ID));
  const views = records.length ? viewTurns(turns, records, { ...settings, system: false }) : [];
  return turns.map(({ ts }, index) => {
    const next = turns[index + 1];
    // Stored without its reply, and by a host with no turn ids, a record has only its time.
    const isWithin = (record: OutputRecord): boolean =>
      !record.reply && ts !== null && record.ts > ts && (!next || record.ts < (next.ts ?? ""));
    return known.records.get(views[index]?.record ?? "") ?? records.findLast(isWithin);
  });
}

/** A session's replies, oldest first. A turn without a final reply has none. */
export function findReplies(conversation: Conversation, known: Known): Reply[] {
  const { info: { host, id: session, cwd }, turns, settings, transcript } = conversation;
  const paired = pairRecords(conversation, known);
  const replies: Reply[] = [];
  let time = conversation.modified;
  for (const [index, turn] of [...turns.entries()].reverse()) {
    const judged = judgeTurn(turn, settings);
    const id = OWN_ID + fingerprint(`${host} ${session} ${turn.id} ${judged?.result.reply}`);
    const stored = known.records.get(id) ?? paired[index];
    // Where the host keeps no times, a turn is dated just before the next.
    time = Date.parse(stored?.ts ?? turn.ts ?? "") || time - 1;
    if (!judged) continue;
    const record = newRecord({
      id: stored?.id ?? id,
      ts: new Date(time).toISOString(),
      host,
      session,
      turn: turn.id,
      cwd: stored?.cwd ?? cwd,
      transcript: stored?.transcript ?? transcript,
    }, judged);
    replies.push({ conversation, index, step: judged.step, id, record });
  }
  return replies.reverse();
}

/** A card that was only printed is logged apart, so that it can be had again once cards are kept. */
export function decisionId({ id, conversation }: Reply): string {
  return conversation.settings.output === "off" ? `${id}-unstored` : id;
}

/** Why a reply is not to be rewritten, or `null` when it lacks a card. */
export function whyNot(reply: Reply, { records, decisions }: Known): string | null {
  const { record } = reply;
  const stored = records.get(record.id);
  if (decisions.has(reply.id) || decisions.has(decisionId(reply))) return "already-rewritten";
  if (stored?.reason === "rewritten") return "already-rewritten";
  if (record.card || stored?.card) return "has-card";
  if (record.repair !== "missing-card") return record.reason;
  if (stored?.reason === "declined") return "declined";
  return stored?.pending && Date.now() - Date.parse(stored.ts) < ORPHAN_MS
    ? "repair-pending"
    : null;
}
