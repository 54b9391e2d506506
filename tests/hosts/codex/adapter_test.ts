import assert from "node:assert/strict";
import { adapter } from "../../../src/hosts/codex/adapter.ts";
import { directive, STAND_DOWN } from "../../../src/turn/wording.ts";
import { callOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";
import { jsonl } from "../../support/transcripts.ts";

const began = (originator) => ({ type: "session_meta", payload: { originator } });
const task = (trigger, mode = "default") => ({
  type: "event_msg",
  payload: {
    type: "task_started",
    turn_attribution: trigger && { turn_trigger: trigger },
    collaboration_mode_kind: mode,
  },
});
const item = (payload) => ({ type: "response_item", payload });
const said = (role, text = "") => item({ type: "message", role, content: [{ text }] });

function stopAfter(rows, fields = {}) {
  using home = tempHome();
  const transcript_path = rows && home.write("rollout-1.jsonl", jsonl(rows));
  const payload = { hook_event_name: "Stop", session_id: "s", transcript_path, ...fields };
  return adapter.toEvent(callOf(home, payload));
}

Deno.test("the running turn says who is reading, and only then how the session began", () => {
  const longTurn = said("assistant", "word ".repeat(100_000));
  const lookalike = said("user", JSON.stringify(task("exec")));
  const cases = [
    [[began("codex-tui"), task("user"), task("exec"), longTurn], false],
    [[began("codex_exec"), task("exec"), task("user"), lookalike], true],
    [[began("codex_exec"), task()], false],
    [[began("codex-tui")], true],
    [[began("someone-else")], null],
    [[began("my-script-client")], false],
    [[began("clinic-notes")], null],
    [[began("desktop-cleaner")], null],
    [[began("Codex Desktop"), task("automation_cron_scheduled")], false],
    [[began("Codex Desktop"), task("automation_heartbeat_run_now")], false],
    [[began("Codex Desktop"), task("composer_queue")], true],
    [[began("codex-tui"), task("queue")], true],
    ...["codex_vscode", "zed", "JetBrains.IntelliJ IDEA", "@agentclientprotocol/codex-acp"]
      .map((name) => [[began(name), task()], true]),
    [null, false],
  ];
  for (const [rows, attended] of cases) assert.equal(stopAfter(rows).attended, attended);
});

Deno.test("Plan mode is known from the transcript", () => {
  assert.equal(stopAfter([task("user", "plan")], { permission_mode: "default" }).exemption, "plan");
  assert.equal(stopAfter([task("user", "plan"), task("user")]).exemption, null);
});

Deno.test("only a tool called after the request counts", () => {
  const call = item({ type: "custom_tool_call" });
  const request = said("user", "<hook_prompt>card</hook_prompt>");
  const usedTool = (rows) => stopAfter(rows, { stop_hook_active: true }).usedTool;
  assert.equal(usedTool([call, said("assistant"), request, said("assistant")]), false);
  assert.equal(usedTool([said("assistant"), request, call, said("assistant")]), true);
});

Deno.test("a subagent's prompt is passed over", () => {
  assert.equal(stopAfter([], { hook_event_name: "UserPromptSubmit", agent_id: "a" }), null);
});

Deno.test("a fork or a revert has the directive only if the history that it keeps does", () => {
  using home = tempHome();
  const before = jsonl([began("codex-tui")]);
  const directed = before + jsonl([said("developer", directive())]);
  const stoodDown = directed + jsonl([said("developer", STAND_DOWN)]);
  const compacted = directed + jsonl([{ type: "compacted" }]);
  const cases = [
    [stoodDown, "a", directed.length, true],
    [stoodDown, "a", before.length, false],
    [stoodDown, "a", stoodDown.length, false],
    [compacted, "a", compacted.length, false],
    [directed, undefined, 0, false],
    [directed, "deleted", 0, undefined],
  ];
  for (const [earlier, thread_id, end, expected] of cases) {
    home.write("sessions/2026/01/31/rollout-1-a.jsonl", earlier);
    const end_byte_offset = new TextEncoder().encode(earlier.slice(0, end)).length;
    const head = {
      type: "session_meta",
      payload: { history_base: { thread_id, end_byte_offset } },
    };
    const transcript_path = home.write("sessions/2026/02/01/rollout-2-a_b.jsonl", jsonl([head]));
    const start = { hook_event_name: "SessionStart", session_id: "a", source: "resume" };
    const event = adapter.toEvent(callOf(home, { ...start, transcript_path }));
    assert.equal(event.hasDirective, expected);
  }
});
