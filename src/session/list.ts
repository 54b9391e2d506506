// The inbox. It is asked for many times a day, so it reads text only for the rows that it gives.

import type { Env } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { complete, folderName, isArchived, type Item, itemOf } from "./row.ts";
import { type Standing, standingOf, type Survey, survey } from "./standing.ts";
import { rank } from "./status.ts";
import { readStoredSession, readStoredSessions } from "./stored.ts";
import type { Fold, Inbox, Row } from "./types.ts";

/** How much of the inbox to read. */
interface Listing {
  /** How many of the newest closed, scripted and archived sessions to give, of each. Default 0. */
  folded?: number;
  /** Which rows will be shown, and so need their titles and resume commands. Default all. */
  shown?(rows: Item[]): Item[];
}

/** The inbox, with the records behind its rows. */
interface Listed extends Omit<Inbox, "rows"> {
  items: Item[];
}

/** Which of the parts below the live sessions one belongs to, if any. */
export function foldOf(standing: Standing): Fold | null {
  if (isArchived(standing)) return "archived";
  if (standing.stored.scripted) return "scripted";
  return standing.live ? null : "closed";
}

/** Gives folders with the same name enough of their paths to differ. */
function tellFoldersApart(rows: Row[]): void {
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

/** Orders some sessions: the live ones most pressing first, then each fold newest first. */
export async function arrange(
  standings: Iterable<Standing>,
  { folded, item }: { folded: number; item(standing: Standing): Promise<Item> | Item },
): Promise<Omit<Listed, "off">> {
  const parts = Object.groupBy(standings, (standing) => foldOf(standing) ?? "live");
  const items: Item[] = [];
  for (const standing of parts.live ?? []) items.push(await item(standing));
  const places = new Map(items.map((item) => [item, rank(item.row)]));
  items.sort((a, b) => places.get(a)! - places.get(b)! || newestFirst(a.row, b.row));

  const unlisted = { closed: 0, scripted: 0, archived: 0 };
  for (const fold of ["closed", "scripted", "archived"] as const) {
    const all = parts[fold] ?? [];
    if (folded) all.sort((a, b) => newestFirst(a.activity, b.activity));
    for (const standing of all.slice(0, folded)) items.push(await item(standing));
    unlisted[fold] = Math.max(0, all.length - folded);
  }
  tellFoldersApart(items.map(({ row }) => row));
  return { items, unlisted, torn: items.reduce((sum, { torn }) => sum + torn, 0) };
}

function newestFirst(a: { ts: string }, b: { ts: string }): number {
  return a.ts < b.ts ? 1 : a.ts > b.ts ? -1 : 0;
}

/** How every session stands. */
export async function readStandings(look: Survey): Promise<Standing[]> {
  const standings = [];
  for (const stored of readStoredSessions(look.root)) {
    standings.push(await standingOf(stored, look));
  }
  return standings;
}

/** The inbox as it is now. */
export async function readInbox(env: Env, { folded = 0, shown }: Listing = {}): Promise<Listed> {
  const look = survey(env);
  const item = (standing: Standing): Promise<Item> => itemOf(standing, look);
  const listed = await arrange(await readStandings(look), { folded, item });
  for (const item of shown?.(listed.items) ?? listed.items) await complete(item);
  return { ...listed, off: !(await look.settingsIn(null)).enabled };
}

/** One session's row as it is now, or `null` if it has none. No other session is read. */
export async function readRow(env: Env, key: SessionKey): Promise<Row | null> {
  const look = survey(env);
  const stored = readStoredSession(look.root, key);
  if (!stored) return null;
  const item = await itemOf(await standingOf(stored, look), look);
  await complete(item);
  return item.row;
}
