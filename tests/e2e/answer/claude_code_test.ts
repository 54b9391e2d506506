import assert from "node:assert/strict";
import { whyNotSend } from "../../../src/answer/send.ts";
import { setPolicy } from "../claude_code/policy.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { cli } from "../hosts/session.ts";
import { button } from "../page/browser.ts";
import * as scene from "./scene.ts";
import { playSecondWindow } from "./second_window.ts";

const { answer, ask, assertNoStray, nextCard, rowOf, step, STRAY } = scene;
const UNCHECKED = { sanitizeOps: false, sanitizeResources: false };
const HELPER = { description: "Look", prompt: "Look around", run_in_background: true };

/** Has the agent ask its questions while a helper works on. Gives the means to end the helper. */
async function askWithHelper(agent, screen) {
  const mayEnd = Promise.withResolvers();
  agent.model.always(() => mayEnd.promise, "subagent");
  agent.model.queue({ tool: { name: "Agent", args: HELPER } });
  const before = await rowOf(agent);
  await screen.submit("Send a helper");
  await waitUntil(async () => {
    const { openCard, running } = await rowOf(agent);
    return openCard && openCard.id !== before.openCard.id && !running;
  });
  return () => mayEnd.resolve("Nothing found.");
}

Deno.test("claude-code: answering", UNCHECKED, async (test) => {
  await using agent = startAgent("claude-code");
  agent.home.write(".claude/settings.json", { permissions: { ask: ["Bash"] } });
  await agent.setup();
  const screen = await agent.open();
  const dialog = { call: (shell) => ({ shell }), shows: /Do you want to proceed/ };

  async function whileOpen(page) {
    await step(
      test,
      "an answer that is not taken is withdrawn",
      () => scene.withdrawFromFrozen(agent, screen),
    );

    await step(test, "a draft outlasts a background notice, and is then sent", async () => {
      const endHelper = await askWithHelper(agent, screen);
      const row = await rowOf(agent);
      await page.reload();
      await page.getByRole("textbox", { name: "Anything else" }).fill("After the notice");
      agent.model.queue("The helper found nothing.");
      endHelper();
      await screen.waitFor("The helper found nothing.");
      await screen.waitForIdle();
      await button(page, "Send").click();
      await nextCard(agent, screen, row);
      assert.match(agent.model.last.newText, /After the notice/);
    });

    await step(test, "a helper at work holds no answer up", async () => {
      const endHelper = await askWithHelper(agent, screen);
      const outcome = await answer(agent, await rowOf(agent), "/tmp will do").finally(endHelper);
      assert.equal(outcome, "0 sent");
      await screen.waitForIdle();
      assert.match(agent.model.last.text, /Answer: \/tmp will do/);
    });
  }

  await scene.playAnswers(test, agent, screen, { dialog, whileOpen });
});

Deno.test("claude-code: answering under a policy, after a resume, a menu, a rewind and a clear", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  setPolicy(agent, {});
  const first = await agent.open();
  let row = await ask(agent, first);
  await first.quit();
  const screen = await agent.open({ resume: true });
  await waitUntil(async () => !await whyNotSend(agent.home.env, { ...row, card: row.openCard.id }));
  await screen.submit("/model");
  await screen.waitFor("Select model");
  assert.equal(await answer(agent, row, STRAY), "1 dialog");
  await screen.pressInTurn("Escape");
  assert.equal(await answer(agent, row, "1B"), "0 sent");
  await nextCard(agent, screen, row);

  row = await ask(agent, screen, "And the invoices");
  await screen.submit("/rewind");
  await screen.waitFor("Rewind");
  await screen.press("Up");
  await screen.confirm(/Rewind/);
  await screen.confirm(/Restore conversation/);
  await screen.waitForIdle();
  assert.equal(await answer(agent, row, STRAY), "1 moved-on");

  await screen.press("C-u");
  await screen.submit("/clear");
  await screen.waitForIdle();
  assert.equal(await answer(agent, row, STRAY), "1 closed");
  row = await ask(agent, screen, "Begin again");
  assert.equal(await answer(agent, row, "1A"), "0 sent");
  assertNoStray(agent);
});

Deno.test("claude-code: a version that is too old says so", async () => {
  await using agent = startAgent("claude-code", { version: "2.1.286" });
  await agent.setup();
  const row = await ask(agent, await agent.open());
  assert.equal(await answer(agent, row, "1A"), "1 not-listening");
  assert.match((await cli(agent, "doctor")).stdout, /Answering.*2\.1\.286 may be too old/);
});

Deno.test("claude-code: a blocked answer, and a second window", UNCHECKED, async (test) => {
  await using agent = startAgent("claude-code");
  const block = { type: "command", command: "grep -q Postgres && exit 2; exit 0" };
  agent.home.write(".claude/settings.json", { hooks: { UserPromptSubmit: [{ hooks: [block] }] } });
  await agent.setup();
  const screen = await agent.open();
  const row = await ask(agent, screen);

  await step(test, "the user's prompt hook blocks an answer, and the card stays", async () => {
    assert.equal(await answer(agent, row, "1A"), "1 host-error");
    assert.equal((await rowOf(agent)).request.id, row.request.id);
    await screen.waitFor("[ A. Postgres ]");
    await screen.click("A. Postgres ]");
    await screen.waitFor("Your answers");
    await screen.pressInTurn();
    await screen.click("Send ]");
    await screen.waitFor(/blocked the answer[^]*\[ Send \]/);
    assert.equal((await rowOf(agent)).request.id, row.request.id);
    assert.equal(agent.model.requests.length, 1);
  });

  await playSecondWindow(test, agent, screen);
});
