import { type Env, stateDir } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { updateSession } from "../store/sessions.ts";

import { readStoredSession } from "./stored.ts";

/**
 * Takes a session off the list until it has news, or with `null` puts it back. `news` is that of
 * the row which the user saw, so whatever has come since still shows.
 */
export async function setArchived(env: Env, key: SessionKey, news: string | null): Promise<void> {
  const root = stateDir(env);
  if (!readStoredSession(root, key)) return;
  await updateSession(root, key, ({ state, pending }) => (
    { state: { ...state, archived: news }, pending, entries: [], verdict: {} }
  ));
}
