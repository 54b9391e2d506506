// Hosts run all prompt hooks side by side. When one of the user's hooks blocks an answer, ours has
// already recorded the prompt and closed the card.

import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { readState, updateSession } from "../store/sessions.ts";

/** Remembers a session's state. The returned function restores it if `prompt` was blocked. */
export function prepareReopen(env: Env, key: SessionKey): (prompt: string) => Promise<void> {
  const root = stateDir(env);
  const { activity: before, seen } = readState(root, key);
  return async (prompt) => {
    await updateSession(root, key, ({ state, pending }) => {
      const now = state.activity;
      const isOnlyChange = before && now?.state === "working" &&
        now.prompts === before.prompts + 1 && now.lastPrompt === fingerprint(prompt.trim());
      const restored = isOnlyChange ? { activity: { ...before, seq: now.seq + 1 }, seen } : {};
      return { state: { ...state, ...restored }, pending, entries: [], verdict: {} };
    });
  };
}
