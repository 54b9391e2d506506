// Hosts run all prompt hooks side by side. When one of the user's hooks blocks an answer, ours has
// already recorded the prompt and closed the request.

import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { SessionKey } from "../store/layout.ts";
import { readState, updateSession } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";

/** A session's state just before a prompt is sent. It holds no text. */
export interface StateBeforePrompt extends Pick<SessionState, "activity" | "seen"> {
  /** The prompt's fingerprint, if the prompt is known. */
  prompt?: string;
}

/** Saves the state for {@linkcode undoBlockedPrompt}. */
export function stateBeforePrompt(env: Env, key: SessionKey, prompt?: string): StateBeforePrompt {
  const { activity, seen } = readState(stateDir(env), key);
  return { activity, seen, prompt: prompt && fingerprint(prompt.trim()) };
}

/** Restores the earlier state, unless more than the blocked prompt has happened since. */
export async function undoBlockedPrompt(
  env: Env,
  key: SessionKey,
  { activity: before, seen, prompt }: StateBeforePrompt,
): Promise<void> {
  await updateSession(stateDir(env), key, ({ state, pending }) => {
    const now = state.activity;
    const isOnlyChange = before && now?.state === "working" &&
      now.prompts === before.prompts + 1 && (!prompt || now.lastPrompt === prompt);
    const restored = isOnlyChange ? { activity: { ...before, seq: now.seq + 1 }, seen } : {};
    return { state: { ...state, ...restored }, pending, entries: [], verdict: {} };
  });
}
