import assert from "node:assert/strict";
import { decide } from "../../../src/hook/decide.ts";
import { adapter } from "../../../src/hosts/copilot/adapter.ts";
import { directive } from "../../../src/turn/wording.ts";
import { AT_SCREEN, callOf, capturedUpTo } from "../../support/adapters.ts";
import { onceItWaits } from "../../support/clock.ts";
import { tempHome } from "../../support/home.ts";
import { jsonl } from "../../support/transcripts.ts";

const LOG = ".copilot/session-state/s/events.jsonl";

function eventOf(home, event, { clock, ...fields } = {}, vars = {}) {
  const payload = { sessionId: "s", cwd: home.project, ...fields };
  return adapter.toEvent(callOf(home, payload, { event, clock, vars: { ...AT_SCREEN, ...vars } }));
}

/** How many directives a launch brings, with its start and first prompt in the given order. */
async function launch(home, order, vars) {
  let count = 0;
  for (const name of order) {
    const event = await eventOf(home, name, { prompt: crypto.randomUUID() }, vars);
    const around = { root: home.state, env: home.env, traits: adapter.traits, via: "user" };
    if ((await decide(event, around)).directive) count++;
  }
  return count;
}

Deno.test("a new session gets one directive, whichever of start and prompt comes first", async () => {
  for (const order of [["start", "prompt"], ["prompt", "start"]]) {
    using home = tempHome();
    assert.equal(await launch(home, order), 1);
  }
});

Deno.test("where a prompt's context is ignored, the start still brings the directive", async () => {
  for (const [version, count] of [["1.0.40", 1], ["1.0.102", 0]]) {
    using home = tempHome();
    const vars = { COPILOT_CLI_BINARY_VERSION: version };
    await launch(home, ["prompt"], vars);
    assert.equal(await launch(home, ["start"], vars), count, version);
  }
});

Deno.test("the directive is lost to a compaction, a rewind, or a first turn cut short", async () => {
  using home = tempHome();
  const done = (success, more) => ({
    type: "session.compaction_complete",
    data: { success },
    ...more,
  });
  const output = { additionalContext: directive() };
  const told = (hookType) => ({ type: "hook.end", data: { hookType, output } });
  const turn = [{ type: "user.message" }, { type: "assistant.turn_start" }];
  const promptCacheBreakState = [{ pendingRewriteSources: ["rewind"] }];
  const rewind = { type: "session.usage_checkpoint", data: { promptCacheBreakState } };
  const cases = [
    [[done(true)], false],
    [[done(false)], undefined],
    [[done(true), told("userPromptSubmitted")], undefined],
    [[told("sessionStart"), ...turn, { type: "session.error" }], false],
    [[turn[0], told("sessionStart"), turn[1], { type: "abort" }], false],
    [[turn[0], told("sessionStart"), turn[1], ...turn, { type: "abort" }], undefined],
    [[told("sessionStart"), ...turn, ...turn, { type: "abort" }], undefined],
    [[told("userPromptSubmitted"), ...turn, { type: "abort" }], undefined],
    [[rewind], false],
    [[told("sessionStart"), ...Array(9).fill(turn).flat(), rewind], false],
    [[told("userPromptSubmitted"), ...turn, rewind], undefined],
    [[done(true, { agentId: "a" })], undefined],
    [[done(true), { type: "session.resume", data: {} }], undefined],
  ];
  for (const [rows, expected] of cases) {
    home.write(LOG, jsonl(rows));
    assert.equal((await eventOf(home, "prompt", { prompt: "hi" })).hasDirective, expected);
  }
});

Deno.test("a stop waits for its reply, and a subagent's is passed over", async () => {
  using home = tempHome();
  home.write(LOG, capturedUpTo("copilot/redrive.jsonl", /"type":"user.message"/));
  const { reply } = await onceItWaits(
    (clock) => eventOf(home, "stop", { clock }),
    () => home.write(LOG, capturedUpTo("copilot/redrive.jsonl", /"type":"assistant.message"/)),
  );
  assert.match(reply, /4/);
  assert.equal(await eventOf(home, "stop", { agentId: "a" }), null);
  assert.equal(await eventOf(home, "prompt", { agent_id: "a" }), null);
});

Deno.test("a reply that the token limit ended is not asked about", async () => {
  using home = tempHome();
  for (const [finishReason, exemption] of [["length", "token-limit"], ["stop", null]]) {
    const rows = [
      { type: "user.message", data: { content: "hi" } },
      { type: "session.usage_record", data: { usage: { finishReason } } },
      { type: "assistant.message", data: { content: "Cut sho" } },
    ];
    home.write(LOG, jsonl(rows));
    assert.equal((await eventOf(home, "stop", {})).exemption, exemption);
  }
});
