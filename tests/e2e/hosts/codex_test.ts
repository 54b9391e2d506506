import assert from "node:assert/strict";
import { readLines, storedSets } from "../../../scripts/score.ts";
import { PLAIN, WITH_CARD } from "../../support/replies.ts";
import { startAgent } from "../harness/mod.ts";
import { directivesIn, endings, play } from "./session.ts";

Deno.test("codex: going back, forking and planning", async (test) => {
  await using agent = startAgent("codex");
  await agent.setup();
  const screen = await agent.open({ columns: 80, rows: 24 });
  async function say(prompt) {
    const { requests: [request] } = await play(agent, screen, { prompt, replies: [WITH_CARD] });
    const earlier = request.messages.filter(({ role }) => role === "assistant").length;
    return { earlier, directives: directivesIn(request) };
  }

  await test.step("editing the first prompt or a later one leaves one directive", async () => {
    for (const earlier of [0, 1]) {
      await say("Hello");
      await screen.pressInTurn("Escape", "Escape", "Enter");
      assert.deepEqual(await say(" again"), { earlier, directives: 1 });
    }
  });

  await test.step("a fork has the directive once", async () => {
    await screen.submit("/fork");
    await screen.waitFor("Fork created");
    await screen.waitForIdle();
    assert.deepEqual(await say("Carry on"), { earlier: 2, directives: 1 });
  });

  await test.step("a model's compact card with one short question fits 80 by 24", async () => {
    const { reply } = readLines(storedSets()[0]).find(({ id, form }) =>
      id === "s30" && form === "compact"
    );
    const { shown } = await play(agent, screen, { prompt: "Tidy it", replies: [reply] });
    // Now and then Codex adds a tip, which takes the row of Latest.
    if (!shown.includes("Tip:")) assert.match(shown, /Latest:/);
    assert.match(shown, /TLDR:[^]*Action:[^]*Response:[^]*Questions:[^]*B\. No, it is closed/);
  });

  await test.step("Plan mode is not asked", async () => {
    await screen.pressInTurn("BTab");
    const { decisions } = await play(agent, screen, { prompt: "Plan it", replies: [PLAIN] });
    assert.deepEqual(endings(decisions), ["skipped plan"]);
  });
});
