import { type Env, stateDir } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { changeState } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";
import { readStoredSession } from "./stored.ts";

/**
 * Notes that the user has archived a session, or looked at it. A mark is the `news` of the row that
 * they saw, so it lapses by itself when there is more. `null` takes it back.
 */
export async function markSession(
  env: Env,
  { host, session }: SessionKey,
  marks: Pick<SessionState, "archived" | "looked">,
): Promise<void> {
  const root = stateDir(env);
  if (!readStoredSession(root, { host, session })) return;
  await changeState(root, { host, session }, marks);
}
