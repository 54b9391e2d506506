// The order of events in each test is that of a capture of Devin CLI 3000.10.31.

import assert from "node:assert/strict";
import { PLAIN, TLDR, WITH_CARD } from "../../support/replies.ts";
import { payloadsOf, stageFor } from "../conformance/stage.ts";

const { prompt, stop } = payloadsOf("devin.made-up");
const REPORT = `The subagent's report. ${PLAIN}`;

function test(name, run) {
  Deno.test(name, async () => {
    using stage = stageFor("devin", { twice: true });
    const call = (hook_event_name) => (tool_name, tool_use_id, tool_input = {}) =>
      stage.fire("signal", { ...prompt, hook_event_name, tool_name, tool_use_id, tool_input });
    await stage.fire("prompt", prompt);
    await run(stage, {
      begin: call("PreToolUse"),
      end: call("PostToolUse"),
      says: (last_assistant_message) => stage.fire("stop", { ...stop, last_assistant_message }),
      replies: () => stage.records().outputs.map(({ reply }) => reply),
    });
  });
}

test("a stop inside a subagent's call is not the parent's", async (_, devin) => {
  await devin.begin("run_subagent", "a");
  await devin.begin("run_subagent", "b");
  assert.equal(await devin.says(REPORT), null);
  await devin.end("run_subagent", "a");
  assert.equal(await devin.says(`Another. ${REPORT}`), null);
  await devin.end("run_subagent", "b");
  assert.equal((await devin.says(PLAIN)).decision, "block");
  assert.deepEqual(devin.replies(), [PLAIN]);
});

test(
  "beside a background subagent only a card is believed, and no one is asked",
  async (stage, devin) => {
    await devin.begin("run_subagent", "a", { is_background: true });
    await devin.end("run_subagent", "a", { is_background: true });
    for (const text of ["Launched.", REPORT, WITH_CARD]) assert.equal(await devin.says(text), null);
    assert.deepEqual(stage.records().outputs.map(({ card }) => card.tldr), [TLDR]);

    await stage.fire("prompt", { ...prompt, prompt: "Next" });
    assert.equal((await devin.says(PLAIN)).decision, "block");
  },
);

test("a call that the user cancelled does not hide the next turn", async (stage, devin) => {
  await devin.begin("run_subagent", "a");
  await stage.fire("prompt", { ...prompt, prompt: "Never mind" });
  await devin.says(WITH_CARD);
  assert.equal(devin.replies().length, 1);
});
