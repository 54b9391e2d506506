// Reads a session's final replies, pairs them with their records, and finds those that lack a card.

import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { readSessions } from "../hosts/read.ts";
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
  /** The id of the decision that gives it a card. It is the same in every run. */
  id: string;
  /** The record to store. If the hook wrote one, this has the same id and time. */
  record: OutputRecord;
}

/** What the store holds of a session at one moment. */
interface StoredData {
  records: Map<string, OutputRecord>;
  decisions: Set<string>;
}

const ID_PREFIX = "rewrite-";

/**
 * Reads a transcript's main sessions, each with the settings of its own folder. Returns an error
 * message if there is none, or if a settings file is broken.
 */
export async function readConversations(
  path: string,
  { env, session }: { env: Env; session?: string },
): Promise<Conversation[] | string> {
  const sessions = new Map<SessionInfo, Turn[]>();
  for await (const { info, turn } of readSessions(path, { session })) {
    if (!sessions.has(info)) sessions.set(info, []);
    sessions.get(info)!.push(turn);
  }
  const transcript = path === "-" || !Deno.statSync(path).isFile ? null : Deno.realPathSync(path);
  const modified = (transcript && Deno.statSync(transcript).mtime?.getTime()) || Date.now();
  const conversations: Conversation[] = [];
  for (const [info, turns] of sessions) {
    if (info.subagent || (session !== undefined && info.id !== session)) continue;
    const { settings, broken } = await loadSettings(env, info.cwd ?? Deno.cwd());
    // The broken file may forbid storing text.
    if (broken) return broken;
    conversations.push({ info, turns, settings, transcript, modified });
  }
  if (conversations.length) return conversations;
  const whose = session === undefined ? "a main agent" : `session "${session}"`;
  return `${path}: holds no turn of ${whose}; name the session's own transcript`;
}

export function readStored(root: string, { host, id: session }: SessionInfo): StoredData {
  const { records } = readRecords<OutputRecord>(outputFile(root, { host, session }));
  return {
    records: new Map(records.map((record) => [record.id, record])),
    decisions: new Set(sessionDecisions(root, { host, session }).records.map(({ id }) => id)),
  };
}

/** Each turn's record from a hook, paired as the viewers pair them. */
function pairRecords({ turns, settings }: Conversation, storedData: StoredData) {
  const records = [...storedData.records.values()].filter(({ id }) => !id.startsWith(ID_PREFIX));
  const views = records.length ? viewTurns(turns, records, { ...settings, system: false }) : [];
  return turns.map(({ ts }, index) => {
    const next = turns[index + 1];
    // A record with no reply, from a host with no turn ids, can only be matched by its time.
    const isWithin = (record: OutputRecord): boolean =>
      !record.reply && ts !== null && record.ts > ts && (!next || record.ts < (next.ts ?? ""));
    return storedData.records.get(views[index]?.record ?? "") ?? records.findLast(isWithin);
  });
}

/** A session's replies, oldest first. A turn without a final reply has none. */
export function findReplies(conversation: Conversation, storedData: StoredData): Reply[] {
  const { info: { host, id: session, cwd }, turns, settings, transcript } = conversation;
  const paired = pairRecords(conversation, storedData);
  const replies: Reply[] = [];
  let time = conversation.modified;
  for (const [index, turn] of [...turns.entries()].reverse()) {
    const judged = judgeTurn(turn, settings);
    const id = ID_PREFIX + fingerprint(`${host} ${session} ${turn.id} ${judged?.result.reply}`);
    const stored = storedData.records.get(id) ?? paired[index];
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

/** A card that was not stored gets another id, so that it can be rewritten once storing is on. */
export function decisionId({ id, conversation }: Reply): string {
  return conversation.settings.output === "off" ? `${id}-unstored` : id;
}

/** Why a reply is not to be rewritten, or `null` when it lacks a card. */
export function skipReason(reply: Reply, { records, decisions }: StoredData): string | null {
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
