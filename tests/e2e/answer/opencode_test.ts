import assert from "node:assert/strict";
import { startAgent, waitUntil } from "../harness/mod.ts";
import {
  answer,
  ask,
  assertNoStray,
  nextCard,
  playAnswers,
  rowOf,
  step,
  STRAY,
  withdrawFromFrozen,
} from "./scene.ts";
import { playSecondWindow } from "./second_window.ts";

Deno.test("opencode: answering", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  await using agent = startAgent("opencode");
  agent.home.write(".config/opencode/opencode.json", { permission: { bash: "ask" } });
  await agent.setup();
  const screen = await agent.open();
  await playAnswers(test, agent, screen, {
    dialog: { call: (shell) => ({ shell }), shows: /Allow once/ },
    whileOpen: () =>
      step(
        test,
        "an answer that is not taken is withdrawn",
        () => withdrawFromFrozen(agent, screen),
      ),
  });
});

Deno.test("opencode: answering after a resume, and after /new", async () => {
  await using agent = startAgent("opencode");
  await agent.setup();
  let screen = await agent.open();
  let row = await ask(agent, screen);
  for (const args of [["--continue"], ["--session", row.session]]) {
    await screen.quit();
    screen = await agent.open({ args });
    await waitUntil(async () => (await rowOf(agent)).closed === false, { what: "the resume" });
    // OpenCode may still be too busy starting.
    const outcome = await waitUntil(async () => {
      const outcome = await answer(agent, row, "1B");
      return outcome !== "1 not-taken" && outcome;
    });
    assert.equal(outcome, "0 sent");
    row = await nextCard(agent, screen, row);
    assert.match(agent.model.last.text, /PLAIN_SPEAK_SKIP/);
  }

  async function leave() {
    await screen.submit("/new");
    await screen.waitUntil((text) => !text.includes("Which database?"));
  }
  await leave();
  await screen.type("half typed");
  await screen.waitFor("half typed");
  assert.equal(await answer(agent, row, "1A"), "0 sent");
  row = await nextCard(agent, screen, row);
  assert.match(await screen.waitFor("(option A): Postgres"), /half typed/);

  await screen.press("C-u");
  await leave();
  await screen.ask("Something else");
  assert.equal(await answer(agent, row, STRAY), "1 closed");
  assertNoStray(agent);
});

Deno.test("opencode: a second window", async (test) => {
  await using agent = startAgent("opencode");
  await agent.setup();
  const screen = await agent.open();
  await ask(agent, screen);
  await playSecondWindow(test, agent, screen);
});
