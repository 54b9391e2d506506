// Who is reading a session, from the variables that Claude Code gives its hooks.

import type { Env } from "../../config/paths.ts";

/** Whether Claude Code draws the session itself. A background session, not "attended", is one. */
export function hasOwnScreen(env: Env): boolean {
  return env.get("CLAUDE_CODE_SESSION_ATTENDED") === "1" ||
    env.get("CLAUDE_CODE_ENTRYPOINT") === "cli";
}

/** Whether Remote Control or an editor's ACP adapter shows the session. Both look like scripts. */
function isRelayed(env: Env): boolean {
  // A script that the agent starts inherits the signs below. Only the agent's shell sets this one.
  if (env.get("CLAUDE_CODE_EXECPATH")) return false;
  if (env.get("CLAUDE_CODE_ENVIRONMENT_KIND") === "bridge") return true;
  // The adapter has no entry point of its own, but asks for events that the SDK alone does not.
  return env.get("CLAUDE_CODE_ENTRYPOINT") === "sdk-ts" &&
    env.get("CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS") === "1";
}

/** Whether a person is reading; `null` where an older version gives no sign. */
export function isAttended(env: Env): boolean | null {
  if (hasOwnScreen(env) || isRelayed(env)) return true;
  const isScript = env.get("CLAUDE_CODE_SESSION_ATTENDED") === "0" ||
    env.get("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk");
  return isScript ? false : null;
}
