import assert from "node:assert/strict";
import { list } from "../../src/base/files.ts";
import {
  directive,
  DIRECTIVE_OPENING,
  REMINDER,
  REPAIR_REQUESTS,
  STAND_DOWN,
} from "../../src/turn/wording.ts";
import { recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { NO_MODULES, setPolicy } from "./claude_code/policy.ts";
import { startAgent, waitUntil } from "./harness/mod.ts";

const count = (text, part) => text.split(part).length - 1;
const flat = (screen) => screen.replace(/\s+/g, " ");
const ours = (agent, ...args) => agent.exec([`${agent.home.dir}/.local/bin/plain-speak`, ...args]);
const jsonLines = ({ stdout }) => stdout.trim().split("\n").map((line) => JSON.parse(line));

async function claude() {
  const agent = startAgent("claude-code");
  await agent.setup();
  return agent;
}

Deno.test("Claude Code: the directive, a card, one repair, and no loop", async (t) => {
  await using agent = await claude();
  const { model } = agent;
  const screen = await agent.open();
  const last = () => recordsIn(agent.home.state).outputs.at(-1);
  async function turn(...replies) {
    const before = model.requests.length;
    model.queue(...replies);
    await screen.ask("Please fix the receipts");
    assert.equal(model.requests.length - before, replies.length);
  }

  await t.step("a good card costs no extra request", async () => {
    await turn(WITH_CARD);
    assert.equal(count(model.last.text, directive()), 1);
    assert.ok(model.last.newText.includes(REMINDER));
    assert.partialDeepStrictEqual(last(), { reason: "marked", reply: PLAIN, card: { tldr: TLDR } });
  });
  await t.step("a missing card costs exactly one, and joins the first reply", async () => {
    await turn({ text: "Let me look.", shell: "echo hello" }, PLAIN, CARD);
    assert.ok(model.last.newText.includes(REPAIR_REQUESTS["missing-card"]));
    assert.partialDeepStrictEqual(last(), {
      reason: "repaired",
      reply: PLAIN,
      card: { tldr: TLDR },
    });
  });
  await t.step("the directive is back after /compact, once", async () => {
    await screen.compact();
    await turn(WITH_CARD);
    assert.equal(count(model.last.text, directive()), 1);
    assert.ok(model.last.newText.includes(REMINDER));
  });
  await t.step("an agent that never complies is asked once a turn, and then no more", async () => {
    for (const n of [1, 2, 3]) await turn(`${PLAIN} Take ${n}.`, `${PLAIN} Take ${n}.`);
    await turn(PLAIN);
    assert.equal(recordsIn(agent.home.state).decisions.at(-1).outcome, "capped");
  });
  await t.step("check agrees with the stop hook", async () => {
    const turns = jsonLines(await ours(agent, "check", "--json")).filter(({ type }) =>
      type === "turn"
    );
    const gist = ({ reason, reply, card }) => ({ reason, reply, card });
    assert.deepEqual(turns.map(gist), recordsIn(agent.home.state).outputs.map(gist));
  });
  await t.step("plain speak off holds through /compact", async () => {
    model.queue(PLAIN);
    await screen.ask("plain speak off");
    assert.ok(model.last.newText.includes(STAND_DOWN));
    await screen.compact();
    await turn(PLAIN);
    assert.ok(!model.last.text.includes(DIRECTIVE_OPENING));
  });
  assert.deepEqual(list(`${agent.home.state}/scratch`), []);
  assert.equal((await ours(agent, "doctor")).code, 0);
});

Deno.test("Claude Code: claude -p is untouched", async () => {
  await using agent = await claude();
  for (const reply of [PLAIN, WITH_CARD]) {
    agent.model.queue(reply);
    assert.deepEqual(await agent.headless("Go"), { code: 0, stdout: `${reply}\n`, stderr: "" });
  }
  assert.equal(agent.model.requests.length, 2);
  assert.ok(!agent.model.last.text.includes("Plain Speak"));
  assert.deepEqual(recordsIn(agent.home.state), { decisions: [], outputs: [] });

  agent.model.queue(WITH_CARD);
  assert.equal(
    (await agent.headless("Go", { env: { PLAIN_SPEAK: "on" } })).stdout,
    `${WITH_CARD}\n`,
  );
  assert.equal(recordsIn(agent.home.state).outputs[0].card.tldr, TLDR);
});

Deno.test("Claude Code: with modules blocked, the screen in each display mode", async (t) => {
  await using agent = await claude();
  setPolicy(agent, NO_MODULES);
  const screen = await agent.open();
  async function shown(display, ...replies) {
    agent.home.write(".config/plain-speak/config.json", { display });
    agent.model.queue(...replies);
    return flat(await screen.ask("Show it")).split("Show it").at(-1);
  }
  // Slow enough for the host to send the card in several batches.
  const streamed = (text) => ({ text: text.split(/(?<=\n)/), pauseMs: 60 });

  await t.step("both", async () => {
    const text = await shown("both", streamed(`${WITH_CARD}\n## Questions\nNone`));
    assert.match(
      text,
      /harmless\. ─+ Latest: Wanted .* TLDR: Each order .* 💾 Commit locally Response: - Slow/,
    );
    assert.deepEqual([count(text, PLAIN), count(text, TLDR)], [1, 1]);
    assert.doesNotMatch(text, /PLAIN_SPEAK|Questions/);
  });
  await t.step(
    "questions keep their numbers, labels and marks, before a tool call too",
    async () => {
      const read = { name: "Read", args: { file_path: `${agent.home.project}/none.txt` } };
      const asking = (second) =>
        `${WITH_CARD}\n## Questions\n3. Which?\n   1. 2**3 or 3**2\n   2. No\n${second}. When?`;
      assert.match(
        await shown("both", asking(4)),
        /3\. Which\? - 1\. 2\*\*3 or 3\*\*2 - 2\. No 4\. When/,
      );
      assert.match(
        await shown("both", { text: asking(7), tool: read }, "Saved."),
        /3\. Which.* 7\. When/,
      );
      const { card, repairReply } = recordsIn(agent.home.state).outputs.at(-1);
      assert.deepEqual([card.questions.map(({ number }) => number), repairReply], [
        [3, 7],
        "Saved.",
      ]);
    },
  );
  await t.step("card", async () => {
    const text = await shown("card", streamed(WITH_CARD));
    assert.match(text, /💾 Commit locally .* ctrl\+o for the full reply/);
    assert.ok(!text.includes(PLAIN));
  });
  await t.step("raw", async () => {
    const text = await shown("raw", streamed(WITH_CARD));
    assert.ok(text.includes(`${PLAIN} [[PLAIN_SPEAK]]`) && !text.includes("💾"));
  });
  await t.step(
    "a fenced card stays, a repair follows its reply, a skip line draws nothing",
    async () => {
      const text = await shown("both", streamed(`${PLAIN}\n\n\`\`\`\n${CARD}\n\`\`\``), CARD);
      assert.match(
        text,
        /harmless\. \[\[PLAIN_SPEAK\]\] ## Latest .* run no tools\. .* 💾 Commit locally/,
      );
      assert.doesNotMatch(await shown("both", `${PLAIN}\n\n[[PLAIN_SPEAK_SKIP]]`), /SKIP/);
    },
  );
  await t.step("Esc loses no reply text and leaves no scratch", async () => {
    agent.model.queue({ text: ["Halfway there.\n\n", "[[PLAIN_SPEAK]]\n## Latest\n"], hang: true });
    await screen.submit("Go on");
    await screen.waitFor("Halfway there.");
    assert.match(await screen.interrupt(), /Halfway there\./);
    assert.deepEqual(list(`${agent.home.state}/scratch`), []);
  });
});

Deno.test("Claude Code: holds and errors reach the inbox, and focus view is not asked", async () => {
  await using agent = await claude();
  const screen = await agent.open();
  const inboxSays = (pattern) =>
    waitUntil(async () => pattern.test((await ours(agent, "inbox")).stdout), {
      what: `${pattern} in the inbox`,
    });

  const write = { name: "Write", args: { file_path: `${agent.home.project}/a.txt`, content: "a" } };
  agent.model.queue({ tool: write }, { text: "Saved, and going on.\n", hang: true });
  await screen.submit("Save it");
  await screen.waitFor(/Do you want/);
  await inboxSays(/permission/i);
  // The dialog is drawn before it listens.
  await screen.waitUntil(async (text) => !/Do you want/.test(text) || await screen.press("Enter"));
  await inboxSays(/working/i);
  await screen.interrupt();

  agent.model.queue({ error: "Out of order" });
  await screen.ask("Again");
  await inboxSays(/error/i);

  await screen.submit("/focus");
  await screen.waitFor("Focus view enabled");
  agent.model.queue(PLAIN);
  assert.ok(flat(await screen.ask("Once more")).includes(PLAIN));
  assert.equal(recordsIn(agent.home.state).decisions.at(-1).reason, "answer-would-be-hidden");
});
