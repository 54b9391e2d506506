// Resolves the SESSION argument of a command.

import type { Env } from "../config/paths.ts";
import { safeName, type SessionKey } from "../store/layout.ts";
import { foldOf, readStandings } from "./list.ts";
import { complete, itemOf } from "./row.ts";
import { type Standing, standingOf, type Survey, survey } from "./standing.ts";
import { readSessionFiles, sessionFileNames } from "./stored.ts";
import type { Row } from "./types.ts";

/** A shorter name, such as `cafe` or `db`, could be a title or a folder as well as an id. */
const SURE_ID_CHARS = 8;

/** How much of an id is kept in a file name when the id has unsafe characters. */
const KEPT_ID_CHARS = 40;

function folded(text: string): string {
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
async function withId(name: string, look: Survey): Promise<Standing[]> {
  const loosely = (id: string): string => id.replace(/\W/g, "_").slice(0, KEPT_ID_CHARS);
  const mayFit = (file: string): boolean => {
    const [host = "", id = ""] = file.split("/");
    const wanted = name.startsWith(`${host}/`) ? name.slice(host.length + 1) : name;
    return id === safeName(wanted) || loosely(id).startsWith(loosely(wanted));
  };
  const candidates = [...sessionFileNames(look.root)].filter(mayFit)
    .flatMap((file) => readSessionFiles(look.root, file) ?? []);
  return await Promise.all(fittingId(name, candidates).map((stored) => standingOf(stored, look)));
}

async function rowsOf(standings: Standing[], look: Survey): Promise<Row[]> {
  const rows = [];
  for (const standing of standings) {
    const item = await itemOf(standing, look);
    await complete(item);
    rows.push(item.row);
  }
  return rows.sort((a, b) => Date.parse(b.ts) - Date.parse(a.ts));
}

/** A text's words, with a space on each side. */
function words(text: string): string {
  return ` ${folded(text).match(/[\p{L}\p{M}\p{N}]+/gu)?.join(" ") ?? ""} `;
}

function hasTitleOrFolder({ title, cwd }: Row, name: string): boolean {
  const wanted = folded(name);
  const path = wanted.replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  const folder = folded(`/${cwd ?? ""}`).replaceAll("\\", "/");
  return folded(title) === wanted || (path !== "" && folder.endsWith(`/${path}`));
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
  const look = survey(env);
  const byId = await withId(name, look);
  if (byId.length && name.length >= SURE_ID_CHARS) return await rowsOf(byId, look);

  const { preferred = [], others = [] } = Object.groupBy(
    await readStandings(look),
    (standing) =>
      first === "all" || first === (foldOf(standing) ?? "live") ? "preferred" : "others",
  );
  const byWords: Row[][] = [];
  for (const group of [preferred, others]) {
    const withWholeId = group.filter(({ stored }) => stored.session === name);
    if (withWholeId.length) return await rowsOf(withWholeId, look);
    const rows = await rowsOf(group, look);
    const exact = rows.filter((row) => hasTitleOrFolder(row, name));
    if (exact.length) return exact;
    byWords.push(rows.filter((row) => hasTitleWords(row, name)));
  }
  const loose = [...await rowsOf(byId, look), ...byWords[0]!];
  if (!loose.length) return byWords[1]!;
  return [...new Map(loose.map((row) => [`${row.host}/${row.session}`, row])).values()];
}
