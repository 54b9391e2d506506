// Resolves the SESSION argument of a command.

import { oneLine } from "../card/plain.ts";
import { findSessions, type First, fittingId } from "../session/find.ts";
import type { Row } from "../session/types.ts";
import type { SessionKey } from "../store/layout.ts";
import { UsageError } from "./command.ts";

const MAX_LISTED = 8;

/** The only session in `found`, or `null` if it is empty. If it has several, the error lists them. */
export function onlyOne<T extends SessionKey & Partial<Row>>(name: string, found: T[]): T | null {
  if (found.length < 2) return found[0] ?? null;
  const listed = found.slice(0, MAX_LISTED).map(({ host, session, title }) =>
    oneLine(title ? `${host}/${session} (${title})` : `${host}/${session}`)
  );
  if (found.length > MAX_LISTED) listed.push(`${found.length - MAX_LISTED} more`);
  throw new UsageError(`"${name}" fits ${found.length} sessions; try ${listed.join(" or ")}`);
}

/** The session that a name means, or `null` if none fits. */
export async function findOne(name: string, first?: First): Promise<Row | null> {
  return onlyOne(name, await findSessions(Deno.env, name, first));
}

/** The session that a name means. Throws if none matches. */
export async function sessionNamed(
  name: string,
  { missing = `No session "${name}"`, first }: { missing?: string; first?: First } = {},
): Promise<Row> {
  const row = await findOne(name, first);
  if (!row) throw new UsageError(`${missing}. To list the sessions, run: plain-speak inbox --all`);
  return row;
}

/** Like {@linkcode findOne}, but also finds a session that only the decisions log still mentions. */
export async function loggedSessionNamed(
  root: string,
  name: string,
  first?: First,
): Promise<SessionKey | null> {
  const row = await findOne(name, first);
  if (row) return row;
  const { knownSessions } = await import("../session/known.ts");
  return onlyOne(name, fittingId(name, knownSessions(root)));
}
