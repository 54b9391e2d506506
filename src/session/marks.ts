// Marks a session as archived or seen. A mark stores the `news` of the row that the user saw.

import { type Env, stateDir } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { changeState, readState } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";
import type { Snapshot } from "./reconcile.ts";
import { readStoredSession } from "./stored.ts";

/** Notes that the user has archived a session, or looked at it. `null` removes the mark. */
export async function markSession(
  env: Env,
  { host, session }: SessionKey,
  marks: Pick<SessionState, "archived" | "looked">,
): Promise<void> {
  const root = stateDir(env);
  if (!readStoredSession(root, { host, session })) return;
  await changeState(root, { host, session }, marks);
}

/**
 * Clears the archive mark of a session that has returned to the inbox, so it is not hidden again.
 */
export async function dropLapsedMark(root: string, { observed, fold }: Snapshot): Promise<void> {
  const { host, session, archived } = observed.hooks;
  if (!archived || fold === "archived") return;
  // The user may have archived it again since it was read.
  if (readState(root, { host, session }).archived !== archived) return;
  // The inbox must still open when the records cannot be written.
  await changeState(root, { host, session }, { archived: null }).catch(() => {});
}
