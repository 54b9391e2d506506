// What the agents did in a period, from the stored cards. Used by `recap` and by the page.

import { modifiedAt, readJson } from "../base/files.ts";
import { type Search, searchFor } from "../base/search.ts";
import { DAY_MS } from "../base/time.ts";
import { firstLine, oneLine, plainLine } from "../card/plain.ts";
import type { Env } from "../config/paths.ts";
import { type Filter, matchesFilter } from "../store/filter.ts";
import { outputFiles, sessionFiles, type SessionKey } from "../store/layout.ts";
import { selectRecords } from "../store/select.ts";
import type { OutputRecord } from "../turn/records.ts";
import { type ReadContext, readContext, readSnapshot } from "./observe.ts";
import type { Recap, RecapEntry, RecapSession } from "./recap_types.ts";
import { addTitleAndResume, buildItem, folderName } from "./row.ts";
import { isShowable, readStoredSession } from "./stored.ts";
import type { Row } from "./types.ts";

/** How much of a reply an excerpt shows before and after the word that was found. */
const EXCERPT = { before: 40, after: 80 };
/** How many of the newest sessions are sure to get the title that the inbox gives them. */
const NAMED_SESSIONS = 100;

/** What to put in a recap. `since` defaults to 24 hours ago, or for a search to no limit. */
export interface RecapOptions extends Filter {
  /** Words that must all occur in a reply or its card. */
  search?: string;
  /** The most entries to give. The newest are kept. */
  limit?: number;
  now?: number;
}

/** A session with its entries, before its row has been read. */
interface Draft extends SessionKey {
  cwd: string | null;
  /** The Latest section of its newest card. */
  latest: string;
  entries: RecapEntry[];
}

function nameOf({ host, session }: SessionKey): string {
  return `${host} ${session}`;
}

/** All that the agent wrote in a turn, without the card's section titles. */
function* textsOf({ card, reply, repairReply, rawCard }: OutputRecord): Generator<string> {
  if (card) yield* [card.latest, card.response];
  yield reply;
  for (const { text, options } of card?.questions ?? []) {
    yield* [text, ...options.map((option) => option.text)];
  }
  if (card) yield* [card.tldr, card.action?.label ?? ""];
  yield repairReply ?? "";
  yield rawCard?.replace(/^#+ .*/gm, "") ?? "";
}

function findExcerpt(record: OutputRecord, pattern: RegExp): string | null {
  for (const text of textsOf(record)) {
    const match = pattern.exec(text);
    if (!match) continue;
    const start = Math.max(0, match.index - EXCERPT.before);
    const end = match.index + match[0].length + EXCERPT.after;
    // Cutting may split a character that takes two code units.
    const excerpt = oneLine(text.slice(start, end).replace(/\p{Surrogate}/gu, ""));
    return `${start ? "…" : ""}${excerpt}${end < text.length ? "…" : ""}`;
  }
  return null;
}

/** A record's entry, or `null` if it does not belong in the recap. */
function entryOf(record: OutputRecord, search: Search | null): RecapEntry | null {
  const { id, turn, ts, card, reply } = record;
  if (!card && !search) return null;
  const tldr = plainLine(card ? card.tldr : firstLine(reply));
  const excerpts = (search?.patterns ?? []).filter((pattern) => !pattern.test(tldr))
    .map((pattern) => findExcerpt(record, pattern));
  if (excerpts.includes(null)) return null;
  return { id, turn, ts, tldr, hasCard: card !== null, excerpt: excerpts[0] ?? null };
}

function readDrafts(
  root: string,
  { filter, search }: { filter: Filter; search: Search | null },
): { drafts: Map<string, Draft>; torn: number } {
  const drafts = new Map<string, Draft>();
  let torn = 0;
  const records = selectRecords<OutputRecord>(outputFiles(root, filter.hosts), {
    since: filter.since,
    mayBeWanted: search?.mayMatchJson,
    isWanted: (record) => isShowable(record) && matchesFilter(filter, record),
    onDamagedLine: () => torn++,
  });
  for (const record of records) {
    const entry = entryOf(record, search);
    if (!entry) continue;
    const { host, session, cwd, card } = record;
    const name = nameOf(record);
    if (!drafts.has(name)) {
      drafts.set(name, { host, session, cwd, latest: card?.latest ?? "", entries: [] });
    }
    drafts.get(name)!.entries.push(entry);
  }
  for (const { entries } of drafts.values()) entries.reverse().sort(byTime);
  return { drafts, torn };
}

/** Adds the sessions that were active in the period without writing a card. */
function addSessionsWithoutCards(root: string, filter: Filter, drafts: Map<string, Draft>): void {
  for (const path of sessionFiles(root)) {
    if ((modifiedAt(path) ?? 0) < (filter.since ?? 0)) continue;
    const state = readJson<Pick<Draft, "host" | "session" | "cwd">>(path);
    if (typeof state?.session !== "string" || drafts.has(nameOf(state))) continue;
    const { host, session, cwd = null } = state;
    const draft = { host, session, cwd, latest: "", entries: [] };
    if (matchesFilter(filter, draft)) drafts.set(nameOf(draft), draft);
  }
}

function byTime(a: { ts: string }, b: { ts: string }): number {
  return Date.parse(a.ts) - Date.parse(b.ts);
}

/** Drops all but the newest entries, and returns how many were dropped. */
function applyLimit(drafts: Map<string, Draft>, limit: number): number {
  const all = [...drafts.values()].flatMap(({ entries }) => entries);
  if (all.length <= limit) return 0;
  const kept = new Set(all.sort(byTime).slice(-limit));
  for (const [name, draft] of drafts) {
    draft.entries = draft.entries.filter((entry) => kept.has(entry));
    if (!draft.entries.length) drafts.delete(name);
  }
  return all.length - limit;
}

/**
 * A session's row. Building one takes several reads, and a search can find a thousand sessions.
 * So if `isNeeded` is false, a session that cannot be waiting for the user gives `null`.
 */
async function inboxRowOf(
  draft: Draft,
  context: ReadContext,
  isNeeded: boolean,
): Promise<Row | null> {
  const stored = readStoredSession(context.root, draft);
  const snapshot = stored && await readSnapshot(stored, context);
  if (!snapshot || (!isNeeded && snapshot.fold && !snapshot.unanswered)) return null;
  const item = await buildItem(snapshot, context);
  await addTitleAndResume(item);
  return item.row;
}

/** Reads a recap. It uses no model and writes nothing. */
export async function readRecap(env: Env, options: RecapOptions = {}): Promise<Recap> {
  const { now = Date.now(), limit = Infinity, hosts, folders } = options;
  const search = searchFor(options.search ?? "");
  const filter = { hosts, folders, since: options.since ?? (search ? undefined : now - DAY_MS) };
  const since = filter.since === undefined ? null : new Date(filter.since).toISOString();
  const context = readContext(env, now);
  const { root, settingsIn } = context;
  if ((await settingsIn(null)).output === "off") {
    return { projects: [], since, omitted: 0, outputOff: true, torn: 0 };
  }

  const { drafts, torn } = readDrafts(root, { filter, search });
  // A project may have been set to store no text after its records were written.
  for (const [name, { cwd }] of drafts) {
    if ((await settingsIn(cwd)).output === "off") drafts.delete(name);
  }
  const omitted = applyLimit(drafts, limit);
  if (!search) addSessionsWithoutCards(root, filter, drafts);

  const active: { cwd: string | null; ts: string; session: RecapSession }[] = [];
  for (const draft of drafts.values()) {
    const { host, session, cwd, latest, entries } = draft;
    const row = await inboxRowOf(
      draft,
      context,
      entries.length > 0 && active.length < NAMED_SESSIONS,
    );
    const open = row?.needsYou || row?.unanswered ? row : null;
    if (!entries.length && !(open && matchesFilter(filter, open))) continue;
    const title = row?.title ?? (plainLine(latest) || folderName(cwd));
    const { ts } = entries.at(-1) ?? open!;
    active.push({ cwd, ts, session: { host, session, title, entries, open } });
  }
  const newestFirst = active.sort(byTime).reverse();
  const projects = Array.from(Map.groupBy(newestFirst, ({ cwd }) => cwd), ([cwd, inFolder]) => (
    { cwd, sessions: inFolder.map(({ session }) => session).reverse() }
  ));
  return { projects: projects.reverse(), since, omitted, outputOff: false, torn };
}
