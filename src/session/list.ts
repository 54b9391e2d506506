// Loads no markdown parser and no transcript reader: `inbox` is run many times a day.

import { type Env, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { clip, firstLine, plainLine } from "../card/plain.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { Entry } from "./types.ts";
import { folderSettings } from "./folder_settings.ts";
import { readStoredSessions, type StoredSession } from "./stored.ts";
import { rank, type Status, statusOf } from "./status.ts";

const MAX_SUMMARY = 240;

const SUMMARIES: Readonly<Record<Exclude<Status, "replied">, string>> = {
  permission: "Allow or refuse a step in its window.",
  question: "Answer it in its window.",
  error: "A request to the model failed. Ask it to go on.",
  finished: "No reply is stored.",
  quiet: "No word since it was last at work. It may have been stopped.",
  working: "At work on your last message.",
  repairing: "Writing the card for its reply.",
};

/** An entry with the record behind it. */
export interface Item {
  entry: Entry;
  stored: StoredSession;
}

function lastWrite(transcript: string | null): number | null {
  // A database is shared by all of a host's sessions, so its time says nothing about this one.
  if (!transcript || !/\.jsonl?$/.test(transcript)) return null;
  try {
    return Deno.statSync(transcript).mtime?.getTime() ?? null;
  } catch {
    return null;
  }
}

function summaryOf({ card, reply }: OutputRecord): string {
  const line = plainLine(card ? card.tldr : firstLine(reply));
  return clip(line, MAX_SUMMARY) || "It replied without a card.";
}

function toEntry(stored: StoredSession, options: { settings: Settings; now: number }): Entry {
  const { host, session, cwd, activity, transcript } = stored;
  const { settings, now } = options;
  // Once nothing is stored any more, a record from before is no longer the session's last word.
  const outdated = settings.output === "off" && activity && stored.record &&
    Date.parse(activity.ts) > Date.parse(stored.record.ts);
  const record = outdated ? null : stored.record;
  const { status, ts } = statusOf(
    { record, activity, lastWrite: () => lastWrite(transcript) },
    now,
  );
  const card = status === "replied" ? record?.card : null;
  return {
    host,
    session,
    cwd,
    status,
    ts,
    action: card?.action ?? null,
    summary: status === "replied" ? summaryOf(record!) : SUMMARIES[status],
    questions: card?.questions ?? [],
    emojis: settings.emojis,
  };
}

/** Every session, most pressing first and then newest first. */
export async function readInbox(
  env: Env,
  now: number = Date.now(),
): Promise<{ items: Item[]; torn: number }> {
  const { sessions, torn } = readStoredSessions(stateDir(env));
  const settingsIn = folderSettings(env);
  const ranked = [];
  for (const stored of sessions) {
    const entry = toEntry(stored, { settings: await settingsIn(stored.cwd), now });
    ranked.push({ entry, stored, place: rank(entry), time: Date.parse(entry.ts) });
  }
  return { items: ranked.sort((a, b) => a.place - b.place || b.time - a.time), torn };
}
