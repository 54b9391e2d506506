import assert from "node:assert/strict";
import { IS_WINDOWS } from "./systems.ts";

export const ATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: "1", CLAUDE_CODE_ENTRYPOINT: "cli" };
export const HEADLESS = { CLAUDE_CODE_SESSION_ATTENDED: "0", CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };

/** Plays Claude Code's part: runs the commands that install gave it, with payloads like its own. */
export function claudeSession(home, { session = "s1", env = ATTENDED } = {}) {
  const hooks = {
    ...JSON.parse(home.read(".claude/skills/plain-speak/hooks/newest.json")).hooks,
    ...JSON.parse(home.read(".claude/skills/plain-speak/hooks/hooks.json")).hooks,
    ...JSON.parse(home.read(".claude/settings.json")).hooks,
  };
  const registered = (event) => hooks[event]?.at(-1).hooks[0].command;
  // On Windows the display hook is not registered, but the launcher can run it.
  const command = (event) =>
    IS_WINDOWS && event === "MessageDisplay"
      ? registered("Stop").replace(" claude-code stop", " claude-code display")
      : registered(event);
  let turn = 0;
  const payload = (event, fields) =>
    JSON.stringify({
      session_id: session,
      cwd: home.project,
      prompt_id: `t${turn}`,
      hook_event_name: event,
      ...fields,
    });
  async function fire(event, fields = {}) {
    const { code, stdout, stderr } = await home.sh(command(event), {
      env,
      stdin: payload(event, fields),
    });
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return stdout ? JSON.parse(stdout) : null;
  }
  const context = async (...call) =>
    (await fire(...call))?.hookSpecificOutput?.additionalContext ?? null;
  return {
    command,
    payload,
    fire,
    start: (source = "startup") => context("SessionStart", { source }),
    prompt: (prompt = "Please fix it") => (turn++, context("UserPromptSubmit", { prompt })),
    stop: (text, fields) =>
      context("Stop", { last_assistant_message: text, stop_hook_active: false, ...fields }),
    display: async (fields) =>
      (await fire("MessageDisplay", { message_id: "m1", final: false, ...fields }))
        ?.hookSpecificOutput.displayContent ?? null,
  };
}
