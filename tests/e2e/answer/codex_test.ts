import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { interrupt, records } from "../hosts/session.ts";
import { rowWith } from "./requests.ts";
import {
  answer,
  ask,
  assertNoStray,
  freeze,
  nextCard,
  playAnswers,
  rowOf,
  step,
  STRAY,
} from "./scene.ts";

const dialog = {
  call: (cmd) => ({
    tool: {
      name: "exec_command",
      args: { cmd, sandbox_permissions: "require_escalated", justification: "May I?" },
    },
  }),
  shows: /1\. Yes/,
};

function queued({ home }) {
  using database = new DatabaseSync(`${home.dir}/.codex/queue_1.sqlite`, { readOnly: true });
  database.exec("pragma busy_timeout = 5000");
  return database.prepare("select count(*) as count from queued_items").get().count;
}

const BLOCKED = "The user's hook blocks this";

/** Sets up Codex with a prompt hook of the user's own, which blocks one prompt. */
async function setUp(agent) {
  await agent.setup();
  const file = JSON.parse(agent.home.read(".codex/hooks.json"));
  const command = "if grep -q 'hook blocks this'; then echo No >&2; exit 2; fi";
  file.hooks.UserPromptSubmit.push({ hooks: [{ type: "command", command }] });
  agent.home.write(".codex/hooks.json", file);
}

function blockByHook(test, agent, screen) {
  return step(test, "an answer that the user's hook blocks leaves the card open", async () => {
    const row = await rowOf(agent);
    assert.equal(await answer(agent, row, BLOCKED), "1 host-error");
    const after = await rowOf(agent);
    assert.deepEqual([after.status, after.openCard.id], ["replied", row.openCard.id]);
    assert.equal(await answer(agent, row, "1A"), "0 sent");
    await nextCard(agent, screen, row);
    assert.ok(!agent.model.last.text.includes(BLOCKED));
  });
}

Deno.test("codex: answering", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  await using agent = startAgent("codex");
  await setUp(agent);
  const first = await agent.open({ asking: true });
  await playAnswers(test, agent, first, {
    dialog,
    whileOpen: () => blockByHook(test, agent, first),
  });

  await step(test, "a resumed session can be answered again", async () => {
    const screen = await agent.open({ resume: true });
    await waitUntil(async () => (await rowOf(agent)).closed === false);
    const row = await rowOf(agent);
    assert.equal(await answer(agent, row, "1B"), "0 sent");
    await nextCard(agent, screen, row);
    await screen.submit("/clear");
    await waitUntil(async () => (await rowOf(agent)).closed, { what: "the session to be left" });
    assert.equal(await answer(agent, row, STRAY), "1 closed");
    assertNoStray(agent);
  });
});

Deno.test("codex: answering through the queue, with no daemon", async (test) => {
  await using agent = startAgent("codex");
  await setUp(agent);
  const screen = await agent.open({ args: ["--no-daemon"] });
  let row = await ask(agent, screen);

  await step(test, "it arrives", async () => {
    assert.equal(await answer(agent, row, "1B"), "0 sent");
    row = await nextCard(agent, screen, row);
    assert.match(agent.model.last.newText, /Answer \(option B\): SQLite/);
  });

  await step(
    test,
    "it leaves the queue if Codex is frozen, or if the sender is killed",
    async () => {
      using _frozen = await freeze(screen);
      assert.equal(await answer(agent, row, STRAY), "1 not-taken");
      assert.equal(queued(agent), 0);
      for (const signal of ["SIGKILL", "SIGINT"]) {
        const sender = new Deno.Command("/bin/sh", {
          args: [`${agent.home.dir}/.local/bin/plain-speak`, "answer", row.session, STRAY],
          env: agent.home.vars,
          clearEnv: true,
          stderr: "null",
        }).spawn();
        await waitUntil(() => queued(agent) === 1);
        sender.kill(signal);
        await sender.status;
        await waitUntil(() => queued(agent) === 0);
      }
      const logged = records(agent).decisions.slice(-3).map(({ reason }) => reason);
      assert.deepEqual(logged, ["answer:not-taken", "answer:not-taken", "answer:cancelled"]);
    },
  );

  await blockByHook(test, agent, screen);
  row = await rowOf(agent);

  await step(test, "nothing waits in the queue after Esc", async () => {
    await interrupt(agent, screen, { prompt: "Carry on", text: "Let me see" });
    await rowWith(agent, screen, "stopped");
    assert.equal(await answer(agent, row, STRAY), "1 after-esc");
    assert.equal(queued(agent), 0);
    row = await ask(agent, screen, "Try again");
    assertNoStray(agent);
  });

  await step(test, "a turn that failed can be continued", async () => {
    agent.model.queue({ error: "The model is unwell" });
    await screen.submit("Carry on");
    await rowWith(agent, screen, "stopped");
    agent.model.recover();
    assert.equal(await answer(agent, row, "Go on"), "0 sent");
    row = await nextCard(agent, screen, row);
  });

  await step(test, "a session that /new has left is refused, and the new one is not", async () => {
    await screen.submit("/new");
    await screen.waitUntil((text) => !text.includes("Which database?"));
    await screen.waitForIdle();
    assert.equal(await answer(agent, row, STRAY), "1 closed");
    assert.equal(await answer(agent, await ask(agent, screen), "1A"), "0 sent");
    assertNoStray(agent);
  });
});
