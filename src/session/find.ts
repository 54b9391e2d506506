// Resolves the SESSION argument of a command.

import { list, tryStat } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import { outputFile, safeName, sessionFile, type SessionKey } from "../store/layout.ts";
import { HOST_IDS } from "../transcript/model.ts";
import { readSnapshots } from "./list.ts";
import { addTitleAndResume, buildItem } from "./row.ts";
import { type ReadContext, readContext, readSnapshot } from "./observe.ts";
import type { Snapshot } from "./reconcile.ts";
import { readSessionFiles, readStoredSession, sessionFileNames } from "./stored.ts";
import type { Row } from "./types.ts";

/** A shorter name, such as `cafe` or `db`, could be a title or a folder as well as an id. */
const UNAMBIGUOUS_ID_CHARS = 8;

/** How much of an id is kept in a file name when the id has unsafe characters. */
const KEPT_ID_CHARS = 40;

function normalized(text: string): string {
  return text.normalize().toLowerCase().trim();
}

/** The sessions with this id, or else those whose id starts with it. It may start with `HOST/`. */
export function fittingId<T extends SessionKey>(name: string, sessions: T[]): T[] {
  const fitting = (fits: (id: string) => boolean): T[] =>
    sessions.filter(({ host, session }) =>
      fits(session) || (name.startsWith(`${host}/`) && fits(`${host}/${session}`))
    );
  const exact = fitting((id) => id === name);
  return exact.length || !name ? exact : fitting((id) => id.startsWith(name));
}

/** The stored sessions that fit an id. Only their own files are read. */
async function withId(name: string, context: ReadContext): Promise<Snapshot[]> {
  const loosely = (id: string): string => id.replace(/\W/g, "_").slice(0, KEPT_ID_CHARS);
  const mayFit = (host: string, id: string): boolean => {
    const wanted = name.startsWith(`${host}/`) ? name.slice(host.length + 1) : name;
    // Only a name with ~ in it was changed to make it safe.
    if (!id.includes("~")) return id.startsWith(wanted);
    return id === safeName(wanted) || loosely(id).startsWith(loosely(wanted));
  };
  const { root } = context;
  const hosts = new Set([...list(`${root}/sessions`), ...list(`${root}/output`)]);
  // A whole id names its files, so the hosts' folders need not be listed.
  const whole = HOST_IDS.filter((host) => hosts.has(host))
    .map((host) => ({ host, session: name }))
    .filter((key) => tryStat(sessionFile(root, key)) || tryStat(outputFile(root, key)))
    .flatMap((key) => readStoredSession(root, key) ?? [])
    .filter(({ session }) => session === name);
  const candidates = whole.length
    ? whole
    : [...sessionFileNames(root, mayFit)].flatMap((file) => readSessionFiles(root, file) ?? []);
  return await Promise.all(
    fittingId(name, candidates).map((stored) => readSnapshot(stored, context)),
  );
}

async function rowsOf(snapshots: Snapshot[], context: ReadContext): Promise<Row[]> {
  const rows = [];
  for (const snapshot of snapshots) {
    const item = await buildItem(snapshot, context);
    await addTitleAndResume(item);
    rows.push(item.row);
  }
  return rows.sort((a, b) => Date.parse(b.ts) - Date.parse(a.ts));
}

/** A text's words, separated and surrounded by spaces, so that `includes` matches whole words. */
function words(text: string): string {
  return ` ${normalized(text).match(/[\p{L}\p{M}\p{N}]+/gu)?.join(" ") ?? ""} `;
}

function hasTitleOrFolder({ title, cwd }: Row, name: string): boolean {
  const wanted = normalized(name);
  const path = wanted.replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  const folder = normalized(`/${cwd ?? ""}`).replaceAll("\\", "/");
  return normalized(title) === wanted || (path !== "" && folder.endsWith(`/${path}`));
}

function hasTitleWords({ title }: Row, name: string): boolean {
  return words(name).trim() !== "" && words(title).includes(words(name));
}

/** Which sessions are preferred when a name fits several equally well. */
export type First = "live" | "archived" | "all";

/**
 * The sessions that a name may mean, newest first. The first of these rules that matches decides:
 *
 * 1. A long start of an id, or of `HOST/ID`.
 * 2. A whole id, title or folder. Preferred sessions are tried before the others.
 * 3. A short start of an id, or consecutive words of a preferred session's title.
 * 4. Consecutive words of any other session's title.
 */
export async function findSessions(env: Env, name: string, first: First = "live"): Promise<Row[]> {
  if (!name.trim()) return [];
  const context = readContext(env);
  const byId = await withId(name, context);
  if (byId.length && name.length >= UNAMBIGUOUS_ID_CHARS) return await rowsOf(byId, context);

  const { preferred = [], others = [] } = Object.groupBy(
    await readSnapshots(context),
    (snapshot) => first === "all" || first === (snapshot.fold ?? "live") ? "preferred" : "others",
  );
  const byWords: Row[][] = [];
  for (const group of [preferred, others]) {
    const withWholeId = group.filter(({ observed }) => observed.hooks.session === name);
    if (withWholeId.length) return await rowsOf(withWholeId, context);
    const rows = await rowsOf(group, context);
    const exact = rows.filter((row) => hasTitleOrFolder(row, name));
    if (exact.length) return exact;
    byWords.push(rows.filter((row) => hasTitleWords(row, name)));
  }
  const loose = [...await rowsOf(byId, context), ...byWords[0]!];
  if (!loose.length) return byWords[1]!;
  return [...new Map(loose.map((row) => [`${row.host}/${row.session}`, row])).values()];
}
