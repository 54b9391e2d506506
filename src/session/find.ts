// What SESSION means, in every command.

import type { Env } from "../config/paths.ts";
import { safeName, type SessionKey } from "../store/layout.ts";
import { foldOf, readStandings } from "./list.ts";
import { complete, itemOf } from "./row.ts";
import { type Standing, standingOf, type Survey, survey } from "./standing.ts";
import { readSessionFiles, sessionFileNames } from "./stored.ts";
import type { Row } from "./types.ts";

/** A shorter start of an id could as well be a title or a folder, as `cafe` or `db` could. */
const SURE_ID_CHARS = 8;

/** An id that is no safe file name keeps this much of its start in its files' names. */
const KEPT_ID_CHARS = 40;

function folded(text: string): string {
  return text.normalize().toLowerCase().trim();
}

/** Those of some sessions with an id, or else those whose id starts so. `HOST/` may lead it. */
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

/** The rows with a title or a folder, or else those whose title has the name's words in a row. */
function called(name: string, rows: Row[]): Row[] {
  const wanted = folded(name);
  const path = wanted.replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  const isIn = ({ cwd }: Row): boolean =>
    folded(`/${cwd ?? ""}`).replaceAll("\\", "/").endsWith(`/${path}`);
  const exact = rows.filter((row) => folded(row.title) === wanted || (path && isIn(row)));
  if (exact.length || !words(name).trim()) return exact;
  return rows.filter(({ title }) => words(title).includes(words(name)));
}

/** Which sessions a title or a folder means if any of them fits, and only then the others. */
export type First = "live" | "archived" | "all";

/**
 * The sessions that a name may mean, newest first. A name is the start of an id, `HOST/ID`, a title
 * or a folder.
 */
export async function findSessions(env: Env, name: string, first: First = "live"): Promise<Row[]> {
  if (!name.trim()) return [];
  const look = survey(env);
  const byId = await withId(name, look);
  const isSure = name.length >= SURE_ID_CHARS || byId.some(({ stored }) => stored.session === name);
  if (byId.length && isSure) return await rowsOf(byId, look);

  const { likely = [], others = [] } = Object.groupBy(
    await readStandings(look),
    (standing) => first === "all" || first === (foldOf(standing) ?? "live") ? "likely" : "others",
  );
  const found = [...await rowsOf(byId, look), ...called(name, await rowsOf(likely, look))];
  if (!found.length) return called(name, await rowsOf(others, look));
  return [...new Map(found.map((row) => [`${row.host}/${row.session}`, row])).values()];
}
