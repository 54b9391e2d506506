import assert from "node:assert/strict";
import { callerOf } from "../../../src/hosts/claude-code/caller.ts";
import { envOf } from "../../support/adapters.ts";

const COMMON = { session_id: "s", hook_event_name: "Stop" };
const TIME = "2026-01-01T00:00:00.000Z";
/** What a hook sees when each of these hosts was started from inside the one before. */
const INHERITED = { COPILOT_CLI: "1", QWEN_PROJECT_DIR: "/p", DEVIN_PROJECT_DIR: "/p" };

const CALLS = [
  ["claude-code", { transcript_path: "/h/.claude/projects/rollout-plan/s.jsonl", model: "m" }],
  ["codex", { transcript_path: "/h/.codex/sessions/2026/rollout-2026-s.jsonl", model: "m" }],
  ["codex", { transcript_path: null, model: "m" }],
  ["qwen", { transcript_path: "/h/s.jsonl", timestamp: TIME, permission_mode: "default" }],
  ["copilot", { transcript_path: "/h/events.jsonl", timestamp: TIME }],
  ["copilot", { timestamp: TIME }],
  ["devin", {}],
];

Deno.test("Claude Code's entry acts as the host that calls it, whatever variables it inherited", () => {
  for (const [host, fields] of CALLS) {
    const call = { payload: { ...COMMON, ...fields }, env: envOf(INHERITED) };
    assert.equal(callerOf("claude-code", call), host, JSON.stringify(fields));
  }
});
