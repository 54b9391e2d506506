// What SESSION means, in every command.

import type { Env } from "../config/paths.ts";
import { safeName } from "../store/layout.ts";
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

/** The sessions with an id, or else those whose id starts so. Only their own files are read. */
async function withId(name: string, look: Survey): Promise<Standing[]> {
  const loosely = (id: string): string => id.replace(/\W/g, "_").slice(0, KEPT_ID_CHARS);
  const mayFit = (file: string): boolean => {
    const [host = "", id = ""] = file.split("/");
    const wanted = name.startsWith(`${host}/`) ? name.slice(host.length + 1) : name;
    return id === safeName(wanted) || loosely(id).startsWith(loosely(wanted));
  };
  const candidates = [...sessionFileNames(look.root)].filter(mayFit)
    .flatMap((file) => readSessionFiles(look.root, file) ?? []);
  const fitting = (fits: (id: string) => boolean): typeof candidates =>
    candidates.filter(({ host, session }) =>
      fits(session) || (name.startsWith(`${host}/`) && fits(`${host}/${session}`))
    );
  const exact = fitting((id) => id === name);
  const found = exact.length ? exact : fitting((id) => id.startsWith(name));
  return await Promise.all(found.map((stored) => standingOf(stored, look)));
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

/** The rows with a title or a folder, or else those with a title that holds the name. */
function called(name: string, rows: Row[]): Row[] {
  const wanted = folded(name);
  const path = wanted.replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  const isIn = ({ cwd }: Row): boolean =>
    folded(`/${cwd ?? ""}`).replaceAll("\\", "/").endsWith(`/${path}`);
  const exact = rows.filter((row) => folded(row.title) === wanted || (path && isIn(row)));
  return exact.length ? exact : rows.filter(({ title }) => folded(title).includes(wanted));
}

/**
 * The sessions that a name may mean, newest first. A name is the start of an id, `HOST/ID`, a title
 * or a folder. A title or a folder means a live session if there is one, and only then an older one.
 */
export async function findSessions(env: Env, name: string): Promise<Row[]> {
  if (!name.trim()) return [];
  const look = survey(env);
  const byId = await withId(name, look);
  const isSure = name.length >= SURE_ID_CHARS || byId.some(({ stored }) => stored.session === name);
  if (byId.length && isSure) return await rowsOf(byId, look);

  const { live = [], older = [] } = Object.groupBy(
    await readStandings(look),
    (standing) => foldOf(standing) ? "older" : "live",
  );
  const found = [...await rowsOf(byId, look), ...called(name, await rowsOf(live, look))];
  if (!found.length) return called(name, await rowsOf(older, look));
  return [...new Map(found.map((row) => [`${row.host}/${row.session}`, row])).values()];
}
