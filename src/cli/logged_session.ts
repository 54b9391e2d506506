import { type First, fittingId } from "../session/find.ts";
import { knownSessions } from "../session/known.ts";
import type { SessionKey } from "../store/layout.ts";
import { findOne, onlyOne } from "./session_name.ts";

/** The session that a name means, even if only the decisions log still mentions it. */
export async function loggedSessionNamed(
  root: string,
  name: string,
  first?: First,
): Promise<SessionKey | null> {
  return await findOne(name, first) ?? onlyOne(name, fittingId(name, knownSessions(root)));
}
