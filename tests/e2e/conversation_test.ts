// The conversation that `show` and the page display is the one on the real CLI's screen.

import assert from "node:assert/strict";
import { viewSession } from "../../src/session/conversation.ts";
import { readInbox } from "../../src/session/list.ts";
import { startAgent, waitUntil } from "./harness/mod.ts";
import { isHookRunning } from "./harness/processes.ts";
import { cli } from "./hosts/session.ts";
import { asking, replied, rowsAre, telling } from "./inbox/rows.ts";

const call = (name, args) => ({ tool: { name, args } });
const optionsOf = (...labels) => labels.map((label) => ({ label, description: "" }));
const REWOUND = { status: "interrupted", rewound: true, action: null };

async function turnsOf({ home: { env } }) {
  const [{ row }] = (await readInbox(env)).items;
  return (await viewSession(row, { env, count: 99, system: false })).turns;
}

async function lastBlocks(agent, kind) {
  return (await turnsOf(agent)).at(-1).blocks.filter((block) => block.kind === kind);
}

async function promptsAre(agent, ...expected) {
  let prompts;
  await waitUntil(async () => {
    prompts = (await turnsOf(agent)).map(({ prompt }) => prompt);
    return prompts.join() === expected.join();
  }, { what: `the prompts ${expected}`, explain: () => `They are ${prompts}.` });
}

const picks = ({ text, words }) => [text.match(/(?<=\[x\] ).*/g) ?? [], words];

Deno.test("Claude Code: answers and notes are shown as they were typed", async (test) => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  const screen = await agent.open({ asking: true });

  await test.step("own words, and a multiple choice with a comma in a label", async () => {
    const questions = [
      { question: "Which database?", header: "Store", options: optionsOf("SQLite", "PG") },
      { question: "Extras?", header: "More", options: optionsOf("Docs", "Tests, fast") },
    ].map((question, index) => ({ ...question, multiSelect: index > 0 }));
    agent.model.queue(call("AskUserQuestion", { questions }), telling("Chosen"));
    await screen.submit("Ask me");
    await screen.answer("Which database?", "Down", "Down", "MySQL", "Enter");
    await screen.answer("Extras?", "Enter", "Down", "Enter", "Down", "Down", "Enter");
    await screen.confirm(/Submit answers/);
    await screen.waitForIdle();
    assert.deepEqual((await lastBlocks(agent, "question")).map(picks), [
      [[], "MySQL"],
      [["Docs", "Tests, fast"], 'Docs, "Tests, fast"'],
    ]);
  });

  await test.step("a note typed with Yes", async () => {
    agent.model.queue({ shell: "touch made" }, telling("Made"));
    await screen.submit("Make it");
    await screen.answer(/1\. Yes/, "Tab", "but be quick", "Enter");
    await screen.waitForIdle();
    assert.deepEqual((await lastBlocks(agent, "steer")).map(({ text }) => text), ["but be quick"]);
  });

  await test.step("a plan that is approved with a note", async () => {
    const write = ({ text }) =>
      call("Write", { file_path: /\/\S+\/plans\/\S+\.md/.exec(text)[0], content: "# Move" });
    agent.model.queue(call("EnterPlanMode", {}), write, call("ExitPlanMode", {}), telling("Moved"));
    await screen.submit("Plan it");
    await screen.answer(/like to proceed/, "Down", "Down", "but back up first", "BTab");
    await rowsAre(agent, replied("Moved"));
    await screen.waitForIdle();
    const [plan] = await lastBlocks(agent, "plan");
    assert.partialDeepStrictEqual(plan, { outcome: "Approved", words: "but back up first" });
  });
});

Deno.test("Claude Code: rewinds, summaries and a deleted transcript", async (test) => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  const screen = await agent.open();
  const step = async (name, run) => assert.ok(await test.step(name, run), "the rest needs this");
  async function ask(prompt) {
    await screen.press("C-u");
    agent.model.queue(asking(prompt));
    await screen.ask(prompt);
  }
  async function rewind(back, choice = 0) {
    await screen.press("C-u");
    await screen.submit("/rewind");
    await screen.answer("(current)", ...Array(back).fill("Up"), "Enter");
    await screen.answer("Restore conversation", ...Array(choice).fill("Down"), "Enter");
  }
  for (const prompt of ["One", "Two", "Three", "Four"]) await ask(prompt);

  await step("undone turns go before the next prompt, each time", async () => {
    await rewind(1);
    await rowsAre(agent, REWOUND);
    await promptsAre(agent, "One", "Two", "Three");
    assert.match((await cli(agent, "inbox")).stdout, /Rewound/);
    await rewind(1);
    await promptsAre(agent, "One", "Two");
  });

  await step("a rewind to a message that was typed in mid-turn", async () => {
    await screen.press("C-u");
    const first = Promise.withResolvers();
    agent.model.queue(() => first.promise, asking("Steered"));
    await screen.submit("Five");
    // A message typed before the model is called becomes a turn of its own.
    await waitUntil(() => agent.model.active > 0);
    await screen.submit("Also this");
    try {
      // Claude Code adds the message to the running turn only once its prompt hooks have ended.
      await rowsAre(agent, { prompts: 6 });
      await waitUntil(() => !isHookRunning(agent.home.dir));
      await screen.answer(/queued/i);
    } finally {
      first.resolve({ shell: "true" });
    }
    await rowsAre(agent, replied("Steered"));
    await screen.waitForIdle();
    await rewind(1);
    await rowsAre(agent, REWOUND);
    await ask("Six");
    const five = (await turnsOf(agent)).at(-2);
    assert.deepEqual([five.card, five.blocks.map(({ kind }) => kind)], [null, ["fold"]]);
  });

  await step("Summarize from here removes the card", async () => {
    await rewind(1, 1);
    await rowsAre(agent, REWOUND);
    await promptsAre(agent, "One", "Two", "Five");
  });

  await step("Summarize up to here keeps the card, which can still be answered", async () => {
    await ask("Seven");
    await rewind(1, 2);
    await screen.waitUntil(() => agent.model.ofKind("compaction").length === 2);
    await screen.waitForIdle();
    const [{ row }] = (await readInbox(agent.home.env)).items;
    agent.model.queue(telling("Published"));
    assert.equal((await cli(agent, "answer", row.session, "1A")).code, 0);
    await rowsAre(agent, replied("Published"));
    await screen.waitForIdle();
  });

  await step("stored replies outlast a deleted transcript", async () => {
    Deno.removeSync(agent.transcripts()[0]);
    await ask("Eight");
    const tldrs = (await turnsOf(agent)).map(({ card }) => card.tldr);
    assert.deepEqual([tldrs[0], ...tldrs.slice(-3)], ["One", "Seven", "Published", "Eight"]);
  });
});

Deno.test("Codex: a pick with a note is ticked", async () => {
  await using agent = startAgent("codex");
  const { home, model } = agent;
  const features = "[features]\ndefault_mode_request_user_input = true\n";
  home.write(".codex/config.toml", `${home.read(".codex/config.toml")}\n${features}`);
  await agent.setup();
  const screen = await agent.open();
  const options = optionsOf("SQLite", "PG");
  const questions = [{ id: "db", header: "Store", question: "Which database?", options }];
  model.queue(call("request_user_input", { questions }), telling("Chosen"));
  await screen.submit("Ask me");
  await screen.answer(/1\. SQLite/, "Tab", "for now, anyway", "Enter");
  await rowsAre(agent, replied("Chosen"));
  const expected = [[["SQLite"], "SQLite\nfor now, anyway"]];
  assert.deepEqual((await lastBlocks(agent, "question")).map(picks), expected);
});
