// Who is reading a session, from the variables that Claude Code gives its hooks.

import type { Env } from "../../config/paths.ts";

/** Whether Claude Code draws the session itself. It does so for a background session too. */
export function hasOwnScreen(env: Env): boolean {
  return env.get("CLAUDE_CODE_SESSION_ATTENDED") === "1" ||
    env.get("CLAUDE_CODE_ENTRYPOINT") === "cli";
}

/** Whether a person is reading; `null` if the variables do not say. */
export function isAttended(env: Env): boolean | null {
  if (hasOwnScreen(env)) return true;
  const entry = env.get("CLAUDE_CODE_ENTRYPOINT");
  // A script that the agent starts inherits the two variables below. Only the agent's shell sets this.
  if (!env.get("CLAUDE_CODE_EXECPATH")) {
    // Remote Control, which otherwise looks like a script.
    if (env.get("CLAUDE_CODE_ENVIRONMENT_KIND") === "bridge") return true;
    // An editor's ACP adapter sets this variable, but so may a script.
    if (entry === "sdk-ts" && env.get("CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS") === "1") return null;
  }
  const isScript = env.get("CLAUDE_CODE_SESSION_ATTENDED") === "0" || entry?.startsWith("sdk");
  return isScript ? false : null;
}
