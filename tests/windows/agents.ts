// The real Claude Code and Codex for Windows, each with a scripted model.

import { createHash } from "node:crypto";
import { claudeCode } from "../e2e/harness/drivers/claude_code.ts";
import { codex } from "../e2e/harness/drivers/codex.ts";
import { ScriptedModel } from "../e2e/harness/model.ts";
import { CLAUDE, CODEX, PROFILE } from "./wine.ts";

function agentOf(windows, driver, program) {
  const model = new ScriptedModel(driver);
  const env = driver.prepare(windows, model.url);
  return {
    model,
    env,
    /** Runs one headless turn with Plain Speak switched on. */
    run: (prompt) =>
      windows.run(program, driver.headlessArgs(prompt), { env: { ...env, PLAIN_SPEAK: "on" } }),
    [Symbol.asyncDispose]: () => model.close(),
  };
}

export function startClaudeCode(windows) {
  return agentOf(windows, claudeCode, CLAUDE);
}

export function startCodex(windows) {
  // Codex cannot create this file under Wine.
  windows.write(".codex/installation_id", crypto.randomUUID());
  return agentOf(windows, codex, CODEX);
}

/** Records the user's approval of every hook, as Codex does. Codex itself checks the hashes. */
export function approveCodexHooks(windows) {
  const { hooks } = JSON.parse(windows.read(".codex/hooks.json"));
  const tables = Object.entries(hooks).map(([name, [{ hooks: [{ command, timeout }] }]]) => {
    const event_name = name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const handler = { async: false, command, timeout, type: "command" };
    const hash = createHash("sha256").update(JSON.stringify({ event_name, hooks: [handler] }));
    const key = JSON.stringify(`${PROFILE}\\.codex\\hooks.json:${event_name}:0:0`);
    return `\n[hooks.state.${key}]\ntrusted_hash = "sha256:${hash.digest("hex")}"\n`;
  });
  const [config] = windows.read(".codex/config.toml").split("\n[hooks.state.");
  windows.write(".codex/config.toml", config + tables.join(""));
}
