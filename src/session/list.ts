// Reads the inbox. Text is read only for the rows that are returned, since status bars poll this.

import type { Env } from "../config/paths.ts";
import { type Filter, matchesFilter } from "../store/filter.ts";
import type { SessionKey } from "../store/layout.ts";
import { MISSED_TURNS, unreadableHosts } from "../store/missed_replies.ts";
import { hostName } from "../transcript/model.ts";
import { addTitleAndResume, buildItem, folderName, type InboxItem } from "./row.ts";
import { isKnownClosed, type ReadContext, readContext, readSnapshot } from "./observe.ts";
import type { Snapshot } from "./reconcile.ts";
import { rank } from "./status.ts";
import {
  readSessionFiles,
  readStoredSession,
  readStoredSessions,
  sessionFileNames,
} from "./stored.ts";
import type { Inbox, Row } from "./types.ts";

/** How much of the inbox to read. */
interface InboxOptions {
  /** How many of the newest closed, scripted and archived sessions to give, of each. Default 0. */
  folded?: number;
  /** Also give the closed sessions that were left unanswered. `folded` implies this. */
  unanswered?: boolean;
  /** Which sessions to read. `since` is compared with their last activity. */
  filter?: Filter;
  /** Which rows will be shown, and so need their titles and resume commands. Default all. */
  shown?(rows: InboxItem[]): InboxItem[];
}

/** The inbox, with the records behind its rows. */
interface InboxItems extends Omit<Inbox, "rows"> {
  items: InboxItem[];
}

/** Adds parent folders to the rows' folder names until different folders have different names. */
function disambiguateFolders(rows: Row[]): void {
  const names = new Map<string | null, string>();
  let alike = [...new Set(rows.map(({ cwd }) => cwd))];
  for (let parts = 1; alike.length; parts++) {
    const isLonger = (cwd: string | null): boolean => names.get(cwd) !== folderName(cwd, parts);
    const byName = Map.groupBy(alike.filter(isLonger), (cwd) => folderName(cwd, parts));
    alike = [];
    for (const [name, folders] of byName) {
      for (const cwd of folders) names.set(cwd, name);
      if (folders.length > 1) alike.push(...folders);
    }
  }
  for (const row of rows) row.folder = names.get(row.cwd)!;
}

/** Builds and sorts the rows: live sessions most urgent first, then each fold newest first. */
export async function arrangeItems(
  snapshots: Iterable<Snapshot>,
  { folded, unanswered, item }: {
    folded: number;
    unanswered?: boolean;
    item(snapshot: Snapshot): Promise<InboxItem> | InboxItem;
  },
): Promise<Omit<InboxItems, "off" | "notices">> {
  const parts = Object.groupBy(snapshots, (snapshot) => snapshot.fold ?? "live");
  const items: InboxItem[] = [];
  for (const snapshot of parts.live ?? []) items.push(await item(snapshot));
  const ranks = new Map(items.map((item) => [item, rank(item.row)]));
  items.sort((a, b) => ranks.get(a)! - ranks.get(b)! || newestFirst(a.row, b.row));

  const unlisted = { closed: 0, scripted: 0, archived: 0 };
  for (const fold of ["closed", "scripted", "archived"] as const) {
    const all = parts[fold] ?? [];
    if (folded || unanswered) all.sort((a, b) => newestFirst(a.activity, b.activity));
    const listed = all.filter((snapshot, index) =>
      index < folded || (snapshot.unanswered && (folded || unanswered))
    );
    for (const snapshot of listed) items.push(await item(snapshot));
    unlisted[fold] = all.length - listed.length;
  }
  disambiguateFolders(items.map(({ row }) => row));
  return { items, unlisted, torn: items.reduce((sum, { torn }) => sum + torn, 0) };
}

function newestFirst(a: { ts: string }, b: { ts: string }): number {
  return a.ts < b.ts ? 1 : a.ts > b.ts ? -1 : 0;
}

function passesFilter(filter: Filter, { observed: { hooks }, activity }: Snapshot): boolean {
  return matchesFilter(filter, { host: hooks.host, cwd: hooks.cwd, ts: activity.ts });
}

/** The snapshot of every session that passes a filter. */
export async function readSnapshots(
  context: ReadContext,
  filter: Filter = {},
): Promise<Snapshot[]> {
  const snapshots = [];
  for (const stored of readStoredSessions(context.root)) {
    const snapshot = await readSnapshot(stored, context);
    if (passesFilter(filter, snapshot)) snapshots.push(snapshot);
  }
  return snapshots;
}

/** How many sessions need the user. Status bars poll this, so closed sessions are dropped early. */
export async function countWaiting(env: Env, filter: Filter = {}): Promise<number> {
  const context = readContext(env);
  let count = 0;
  for (const name of sessionFileNames(context.root)) {
    const stored = readSessionFiles(context.root, name);
    if (!stored || await isKnownClosed(stored, context)) continue;
    const snapshot = await readSnapshot(stored, context);
    if (snapshot.fold || !passesFilter(filter, snapshot)) continue;
    if ((await buildItem(snapshot, context)).row.needsYou) count++;
  }
  return count;
}

/** What the user should know about the inbox as a whole, one line each. */
export function inboxNotices(root: string, now: number): string[] {
  return unreadableHosts(root, now).map((host) =>
    `The last ${MISSED_TURNS} replies from ${hostName(host)} could not be read. ` +
    "Run: plain-speak doctor"
  );
}

/** The inbox as it is now. */
export async function readInbox(
  env: Env,
  { folded = 0, unanswered, filter, shown }: InboxOptions = {},
): Promise<InboxItems> {
  const context = readContext(env);
  const item = (snapshot: Snapshot): Promise<InboxItem> => buildItem(snapshot, context);
  const listed = await arrangeItems(await readSnapshots(context, filter), {
    folded,
    unanswered,
    item,
  });
  for (const item of shown?.(listed.items) ?? listed.items) await addTitleAndResume(item);
  const off = !(await context.settingsIn(null)).enabled;
  return { ...listed, off, notices: inboxNotices(context.root, context.now) };
}

/** One session's row as it is now, or `null` if it has none. No other session is read. */
export async function readRow(env: Env, key: SessionKey): Promise<Row | null> {
  const context = readContext(env);
  const stored = readStoredSession(context.root, key);
  if (!stored) return null;
  const item = await buildItem(await readSnapshot(stored, context), context);
  await addTitleAndResume(item);
  return item.row;
}
