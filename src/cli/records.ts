// What the commands that read records share.

import { tornNotice } from "../base/words.ts";
import { stateDir } from "../config/paths.ts";
import { type First, fittingId } from "../session/find.ts";
import { knownSessions } from "../session/known.ts";
import type { SessionKey } from "../store/layout.ts";
import { sweepScratch } from "../hook/sweep.ts";
import { HOST_IDS } from "../transcript/model.ts";
import { UsageError } from "./command.ts";
import { note } from "./output.ts";
import { findOne, onlyOne } from "./session_name.ts";

/** The records' folder, with repairs that were orphaned since the last hook closed first. */
export async function openRecords(): Promise<string> {
  const root = stateDir(Deno.env);
  // Records that cannot be written can still be read.
  await sweepScratch(root).catch(() => {});
  return root;
}

/** The session that a name means, be it one of which only the log still knows. */
export async function loggedSessionNamed(
  root: string,
  name: string,
  first?: First,
): Promise<SessionKey | null> {
  return await findOne(name, first) ?? onlyOne(name, fittingId(name, knownSessions(root)));
}

/** The session behind `--session`, if given. An id not seen yet may be followed, on any host. */
export async function chosenSessions(
  root: string,
  { session, follow }: Record<string, unknown>,
): Promise<SessionKey[] | undefined> {
  if (typeof session !== "string") return undefined;
  const match = await loggedSessionNamed(root, session);
  if (match) return [match];
  if (follow) return HOST_IDS.map((host) => ({ host, session }));
  throw new UsageError(`No session "${session}"; list them with: plain-speak log`);
}

/** Says how many lines were passed over. */
export function noteTorn(count: number): void {
  if (count) note(tornNotice(count));
}

/** A time as `2026-12-31 14:05`, on the user's clock. */
export function localTime(ts: string): string {
  const time = new Date(ts);
  if (Number.isNaN(time.getTime())) return ts;
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
