// What is particular to OpenCode, on the real CLI. hosts_test.ts has the turns that all hosts play.

import assert from "node:assert/strict";
import { REMINDER, STAND_DOWN } from "../../src/turn/wording.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";
import {
  activityIs,
  AWKWARD_HOME,
  cli,
  countIn,
  directivesIn,
  endings,
  play,
  records,
  REQUEST,
} from "./hosts/session.ts";

const TASK = {
  name: "task",
  args: { description: "Look around", prompt: "Count the files", subagent_type: "general" },
};
const QUESTION = {
  name: "question",
  args: {
    questions: [{
      header: "Colour",
      question: "Which colour?",
      options: [{ label: "Red", description: "Warm" }, { label: "Blue", description: "Cool" }],
    }],
  },
};

function assertUntold(requests) {
  assert.ok(requests.length > 0);
  for (const request of requests) {
    assert.deepEqual([directivesIn(request), countIn(request.text, REMINDER)], [0, 0]);
  }
}

/** Plays a turn that stops at a dialog, where Enter takes the first choice. */
async function held(agent, screen, { reply, state, shows }) {
  agent.model.queue(reply, WITH_CARD);
  await screen.submit(`Stop at a ${state}`);
  await screen.waitFor(shows);
  await activityIs(agent, state);
  await screen.press("Enter");
  await activityIs(agent, "idle");
  await screen.waitForIdle();
}

Deno.test("opencode: the screen", async (test) => {
  await using agent = startAgent("opencode", { name: AWKWARD_HOME });
  const { model, home } = agent;
  home.write(".config/opencode/opencode.json", { permission: { bash: "ask" } });
  await agent.setup();
  const screen = await agent.open();

  await test.step("a repair is unseen, and titles and subagents are told nothing", async () => {
    model.always("There are three files.", "subagent");
    const { requests, decisions, shown } = await play(agent, screen, {
      prompt: "Send a helper",
      replies: [{ tool: TASK }, PLAIN, CARD],
    });
    assert.deepEqual(requests.map(directivesIn), [1, 1, 1]);
    assert.deepEqual(requests.map(({ text }) => countIn(text, REMINDER)), [0, 0, 0]);
    assert.deepEqual(endings(decisions), ["applied repaired"]);
    assert.doesNotMatch(shown, /please send only|end your final/);
    assertUntold(model.ofKind("title"));
    assertUntold(model.ofKind("subagent"));
    assert.equal(model.ofKind("subagent").length, 1);
  });

  await test.step("a summary is told nothing, and is not asked for a card", async () => {
    const before = records(agent);
    await screen.compact();
    assertUntold(model.ofKind("compaction"));
    assert.deepEqual(records(agent), before);
  });

  await test.step("a permission and a question hold the session until answered", async () => {
    const permission = { reply: { shell: "echo hello" }, state: "permission", shows: /Allow once/ };
    await held(agent, screen, permission);
    await held(agent, screen, { reply: { tool: QUESTION }, state: "question", shows: /Warm/ });
  });

  await test.step("the directive follows the off switch", async () => {
    await cli(agent, "off");
    for (const told of [1, 0]) {
      model.queue(PLAIN);
      await screen.ask("Quietly now");
      assert.equal(directivesIn(model.last), 0);
      assert.equal(countIn(model.last.newText, STAND_DOWN), told);
    }
    await cli(agent, "on");
    const { requests } = await play(agent, screen, { prompt: "Again", replies: [WITH_CARD] });
    assert.equal(directivesIn(requests[0]), 1);
  });

  await test.step("a turn goes on when the program has been deleted", async () => {
    Deno.removeSync(`${home.dir}/.local/share/plain-speak`, { recursive: true });
    model.queue("Still here.");
    assert.doesNotMatch(await screen.ask("Anyone there?"), /ENOENT|plain-speak\/hook/);
    await screen.waitFor("Still here.");
  });
});

Deno.test("opencode: a plan session keeps its agent and model, with the plugin twice", async () => {
  await using agent = startAgent("opencode");
  const config = JSON.parse(agent.home.vars.OPENCODE_CONFIG_CONTENT);
  const { models } = config.provider.mock;
  models["mock-model-2"] = models["mock-model"];
  agent.home.vars.OPENCODE_CONFIG_CONTENT = JSON.stringify(config);
  await agent.setup();
  await cli(agent, "install", "--host", "opencode", "--project");
  const screen = await agent.open({ args: ["--model", "mock/mock-model-2"] });
  await screen.press("Tab");
  await screen.waitFor(/Plan · mock-model-2/);
  agent.model.queue(WITH_CARD, PLAIN, CARD);
  await screen.submit("Hello");
  await screen.waitUntil(() => records(agent).outputs.length > 0, "the first reply");
  await screen.submit("How would you fix it?");
  await screen.waitUntil(() => records(agent).outputs[1]?.card, "the repair");

  const requests = agent.model.requests.slice(1);
  assert.deepEqual(requests.map(directivesIn), [1, 1]);
  assert.deepEqual(requests.map(({ text }) => countIn(text, REMINDER)), [1, 1]);
  assert.deepEqual(requests.map(({ body }) => body.model), ["mock-model-2", "mock-model-2"]);
  assert.deepEqual(endings(records(agent).decisions), ["applied marked", "applied repaired"]);
  const { session } = records(agent).outputs[0];
  const { messages } = JSON.parse((await agent.exec(["opencode", "export", session])).stdout);
  assert.deepEqual(messages.map(({ info }) => info.agent), Array(6).fill("plan"));
});

Deno.test("opencode: `run` records when told to, and never leaves a request behind", async () => {
  await using agent = startAgent("opencode");
  await agent.setup();
  await cli(agent, "uninstall");
  await cli(agent, "install", "--host", "opencode", "--project");
  agent.home.write(".config/plain-speak/config.json", { headless: "repair" });
  agent.model.queue(PLAIN, WITH_CARD);

  const { code, stdout } = await agent.headless("Why did the receipts double?");
  assert.deepEqual([code, stdout.trim()], [0, PLAIN]);
  assert.deepEqual(endings(records(agent).decisions), ["skipped host-cannot-ask"]);

  await agent.headless("And now?", { resume: true });
  assert.deepEqual(agent.model.requests.map(directivesIn), [1, 1]);
  assert.equal(countIn(agent.model.last.text, REQUEST), 0);
  assert.equal(records(agent).outputs[1].card.tldr, TLDR);
});
