// What the commands that read records share.

import { stateDir } from "../config/paths.ts";
import { knownSessions } from "../session/known.ts";
import type { SessionKey } from "../store/layout.ts";
import { sweepScratch } from "../hook/sweep.ts";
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
export async function loggedSessionNamed(root: string, name: string): Promise<SessionKey | null> {
  const row = await findOne(name);
  if (row || !name) return row;
  const logged = knownSessions(root)
    .filter(({ host, session }) =>
      session.startsWith(name) || `${host}/${session}`.startsWith(name)
    );
  const exact = logged.filter(({ session }) => session === name);
  return onlyOne(name, exact.length ? exact : logged);
}

/** The full id behind `--session`, or `null` without it. One not seen yet may still be followed. */
export async function chosenSession(
  root: string,
  flags: Record<string, unknown>,
): Promise<string | null> {
  if (typeof flags.session !== "string") return null;
  const match = await loggedSessionNamed(root, flags.session);
  if (match || flags.follow) return match?.session ?? flags.session;
  throw new UsageError(`No session "${flags.session}"; list them with: plain-speak log`);
}

/** Says how many lines were passed over. */
export function noteTorn(count: number): void {
  if (count) note(`Skipped ${count} torn line${count === 1 ? "" : "s"}.`);
}

/** A time as `2026-12-31 14:05`, on the user's clock. */
export function localTime(ts: string): string {
  const time = new Date(ts);
  if (Number.isNaN(time.getTime())) return ts;
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
