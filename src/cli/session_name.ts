// SESSION on a command line.

import { oneLine } from "../card/plain.ts";
import { findSessions, type First } from "../session/find.ts";
import type { Row } from "../session/types.ts";
import type { SessionKey } from "../store/layout.ts";
import { UsageError } from "./command.ts";

const MAX_LISTED = 8;

/** The one session among those that fit a name, or `null` for none. Several are listed. */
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

/** The session that a name means. */
export async function sessionNamed(
  name: string,
  { missing = `No session "${name}"`, first }: { missing?: string; first?: First } = {},
): Promise<Row> {
  const row = await findOne(name, first);
  if (!row) throw new UsageError(`${missing}. For the sessions, run: plain-speak inbox --all`);
  return row;
}
