import assert from "node:assert/strict";
import { startAgent } from "../harness/mod.ts";
import { cli } from "../hosts/session.ts";
import { answersPrompts, openSession, refusesClearedSession, rowWith } from "./requests.ts";
import { answer, ask, assertNoStray, nextCard, rowOf, step, STRAY } from "./scene.ts";

Deno.test("qwen: answering", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  await using agent = startAgent("qwen");
  const controllers = () => JSON.parse(agent.home.read(".qwen/peer-controllers.json")).controllers;
  await agent.setup();
  const screen = await agent.open({ asking: true });
  let card = await ask(agent, screen);

  await step(test, "it needs a setup, which says what it changes and can be repeated", async () => {
    assert.equal(await answer(agent, card, STRAY), "1 not-set-up");
    assert.match((await cli(agent, "doctor")).stdout, /install --host qwen --answering/);
    for (const _ of [1, 2]) {
      const { stdout } = await cli(agent, "install", "--host", "qwen", "--answering");
      assert.match(stdout, /controller token/);
      assert.doesNotMatch(stdout, /qpc_/);
    }
    assert.equal(controllers().length, 1);
  });

  await using browser = await openSession(agent, card);
  await answersPrompts(test, agent, screen, browser);

  await step(test, "a permission is left to the window", async () => {
    const before = await rowOf(agent);
    agent.model.queue({ shell: "touch made" });
    await screen.submit("Carry on");
    const row = await rowWith(agent, screen, "permission");
    assert.equal(await answer(agent, row, "--deny"), "1 in-window");
    assert.equal(await answer(agent, row, STRAY), "1 dialog");
    await screen.confirm(/1\. Yes/);
    await nextCard(agent, screen, before);
  });

  await step(test, "only the session on screen is answered after /clear", async () => {
    card = await refusesClearedSession(agent, screen);
  });

  await step(test, "uninstalling revokes the token", async () => {
    assert.equal((await cli(agent, "uninstall", "--answering")).code, 0);
    assert.deepEqual(controllers(), []);
    assert.equal(await answer(agent, card, STRAY), "1 not-set-up");
    assertNoStray(agent);
  });
});
