/**
 * Drives the real agent CLIs against a scripted model, each in a throwaway home.
 * Run a test with `deno run -A scripts/test.ts tests/e2e/NAME_test.ts`.
 *
 * ```ts ignore
 * await using agent = startAgent("claude-code");
 * await agent.setup();
 *
 * agent.model.queue({ text: "Let me look.", shell: "echo hello" }, "All done.");
 * const screen = await agent.open();
 * assert.match(await screen.ask("Check the project"), /All done/);
 * assert.equal(agent.model.requests.length, 2);
 * assert.match(agent.model.last.newText, /hello/);
 * await screen.compact();
 * await screen.quit();
 *
 * agent.model.always((request) => `You sent ${request.messages.length} messages.`);
 * const { stdout } = await agent.headless("And now?", { resume: true });
 * ```
 *
 * @module
 */

import { Agent, type AgentOptions } from "./agent.ts";
import { claudeCode } from "./drivers/claude_code.ts";
import { codex } from "./drivers/codex.ts";
import { copilot } from "./drivers/copilot.ts";
import { geminiCli } from "./drivers/gemini.ts";
import { kimi } from "./drivers/kimi.ts";
import { opencode } from "./drivers/opencode.ts";
import { qwen } from "./drivers/qwen.ts";

export type { Agent } from "./agent.ts";
export { SUMMARY, UNSCRIPTED } from "./model.ts";
export type { Screen } from "./screen.ts";
export type { ModelRequest, Reply, Script } from "./types.ts";
export { waitUntil } from "./wait.ts";

const DRIVERS = {
  "claude-code": claudeCode,
  codex,
  gemini: geminiCli,
  opencode,
  kimi,
  copilot,
  qwen,
};

type Host = keyof typeof DRIVERS;
export const HOSTS = Object.keys(DRIVERS) as Host[];

/** Prepares a home and a model for one CLI. Disposing of it ends every process it started. */
export function startAgent(host: Host, options?: AgentOptions): Agent {
  return new Agent(DRIVERS[host], options);
}
