// Kimi Code fires Stop for subagents too, and on 2.1.0 with the same payload as for the main agent.

import assert from "node:assert/strict";
import { CARD, PLAIN, WITH_CARD } from "../../support/replies.ts";
import { startAgent } from "../harness/mod.ts";
import { rowsAre } from "../inbox/rows.ts";
import { cli, directivesIn, endings, play, records, REQUEST } from "./session.ts";

const FINDING = `The helper found this. ${PLAIN}`;

function delegate(more = {}) {
  const args = { description: "Look around", prompt: "Look around", subagent_type: "explore" };
  return { tool: { name: "Agent", args: { ...args, ...more } } };
}

async function undoAndSubagents(test, version) {
  await using agent = startAgent("kimi", { version });
  await agent.setup();
  const screen = await agent.open();
  const { model } = agent;

  await test.step("the screen shows the hook's heading, and none of the directive", async () => {
    const { shown } = await play(agent, screen, { prompt: "Hello", replies: [WITH_CARD] });
    assert.match(shown, /UserPromptSubmit hook\s+● The receipts doubled/);
  });

  await test.step("undoing every prompt leaves one directive", async () => {
    await play(agent, screen, { prompt: "Hello again", replies: [PLAIN, CARD] });
    await screen.submit("/undo 1");
    await rowsAre(agent, { rewound: true, action: null });
    await screen.waitForIdle();
    await screen.press("C-u");
    await screen.submit("/undo 1");
    await screen.waitForIdle();
    await screen.press("C-u");
    const { requests } = await play(agent, screen, { prompt: "Hi", replies: [WITH_CARD] });
    assert.doesNotMatch(requests[0].text, /receipts doubled/);
    assert.equal(directivesIn(requests[0]), 1);
    const { stdout } = await cli(agent, "show", records(agent).outputs[0].session);
    assert.match(stdout, /\bHi\b/);
    assert.doesNotMatch(stdout, /Hello|hook_result|a plugin the user/);
  });

  await test.step("a subagent's result reaches its parent, which is still repaired", async () => {
    model.always(FINDING, "subagent");
    const { requests, decisions } = await play(agent, screen, {
      prompt: "Send a helper",
      replies: [delegate(), PLAIN, CARD],
    });
    assert.ok(requests[1].newText.includes(FINDING));
    assert.deepEqual(endings(decisions), ["applied repaired"]);
  });

  await test.step("a background subagent that stops beside the main agent is left alone", async () => {
    const together = Promise.withResolvers();
    model.always(() => together.promise, "subagent");
    model.always(WITH_CARD);
    model.queue(delegate({ run_in_background: true }), () => (together.resolve(FINDING), PLAIN));
    await screen.ask("Send a helper in the background");
    await screen.waitUntil(() => records(agent).outputs.at(-1).card, "the helper's report");
    await screen.waitForIdle();
  });

  await test.step("a reply that the token limit ended is not asked about", async () => {
    const replies = [{ text: PLAIN, cut: true }];
    const { decisions } = await play(agent, screen, { prompt: "Go on at length", replies });
    assert.deepEqual(endings(decisions), ["skipped token-limit"]);
  });

  const asked = model.ofKind("subagent").filter(({ text }) => text.includes(REQUEST));
  assert.ok(model.ofKind("subagent").length >= 2);
  assert.equal(asked.length, 0);
}

Deno.test("kimi: undo, subagents and the token limit", (test) => undoAndSubagents(test));
Deno.test("kimi 2.1.0: the same", (test) => undoAndSubagents(test, "2.1.0"));
