import assert from "node:assert/strict";
import { SHORT_REQUESTS } from "../../src/turn/wording.ts";
import { recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { claudeWithModule, count, flat, streamed } from "./claude_code/module.ts";
import { setPolicy } from "./claude_code/policy.ts";
import { cli } from "./hosts/session.ts";

const PUBLISH = "1. Publish the fix now?\n   - A. Yes (recommended)\n   - B. Wait until Monday";
const ONE = `${WITH_CARD}\n## Questions\n${PUBLISH}`;
const THREE =
  `${ONE}\n2. Tell the customers?\n   - A. By email\n   - B. No\n3. What should it say?`;
const YES = "Question 1: Publish the fix now?\nAnswer (option A): Yes";
const WAIT = "Question 1: Publish the fix now?\nAnswer (option B): Wait until Monday";
const BUTTONS = "[ A. Yes (recommended) ] [ B. Wait until Monday ]";

const inboxLine = async (agent) => JSON.parse((await cli(agent, "inbox", "--json")).stdout);

/** The steps that every screen shares. */
function playing(agent, screen) {
  const { model } = agent;
  return {
    async offer(reply) {
      model.queue(streamed(reply));
      await screen.ask("Fix it");
      return await screen.waitFor(BUTTONS);
    },
    /** Does something that should send one answer, and gives its words. */
    async sent(act) {
      const before = model.requests.length;
      model.queue(WITH_CARD);
      await act();
      await screen.waitUntil(() => model.requests.length > before, "the answer");
      assert.ok(!(await screen.waitForIdle()).includes("[ A."), "the options are gone");
      assert.equal(model.requests.length, before + 1);
      return model.last.messages.findLast(({ text }) => /Question 1|Go ahead with/.test(text)).text
        .replace(/<system-reminder>[^]*?<\/system-reminder>/g, "").trim();
    },
    byKeys: (...keys) => screen.pressInTurn("C-x", "Tab", ...keys),
  };
}

Deno.test("Claude Code's buttons in fullscreen, at 80 by 24", async (t) => {
  await using agent = await claudeWithModule();
  const { model } = agent;
  let screen = await agent.open({ rows: 24 });
  const { offer, sent, byKeys } = playing(agent, screen);

  await t.step("typing never sends, even after a stray click on the band", async () => {
    await offer(ONE);
    for (const key of ["1", "a"]) await screen.pressInTurn(key, "C-u");
    await screen.click("Click, or press");
    await screen.pressInTurn("a", "n", "d", "C-u");
    assert.equal(model.requests.length, 1);
  });
  await t.step("a double click sends once, is logged, and leaves a draft alone", async () => {
    await screen.type("half typed");
    assert.equal(await sent(() => screen.click("B. Wait until Monday ]", 2)), WAIT);
    assert.match(await screen.read(), /^❯\shalf typed/m);
    await screen.press("C-u");
    const logged = recordsIn(agent.home.state).decisions.filter(({ reason }) =>
      /^answer/.test(reason)
    );
    assert.deepEqual(logged.map(({ inputChars }) => inputChars), [WAIT.length]);
  });
  await t.step("the card's action has a button, whose letter alone sends nothing", async () => {
    await screen.waitFor("[ Y. Commit locally ]");
    await byKeys("y");
    assert.equal(model.requests.length, 2);
    const words = await sent(() => screen.press("Enter"));
    assert.equal(words, "Go ahead with your recommended action: Commit locally");
  });
  await t.step("several questions are picked, then sent once", async () => {
    await offer(THREE);
    await screen.click("A. Yes (recommended) ]");
    await screen.waitFor("(2 of 3)");
    const text = await byKeys("b");
    assert.ok(text.includes("Your answers: 1: A, 2: B, 3: not answered"));
    const words = await sent(() => screen.press("Enter"));
    assert.equal(
      words,
      `${YES}\n\nQuestion 2: Tell the customers?\nAnswer (option B): No\n\n` +
        "Question 3: What should it say?\nNot answered.",
    );
  });
  await t.step("a prompt that joins a turn leaves the card open to answer", async () => {
    const { promise: typed, resolve } = Promise.withResolvers();
    model.queue(() => typed.then(() => ({ shell: "true" })), ONE);
    await screen.submit("Fix it");
    await screen.waitFor("esc to interrupt");
    await screen.submit("And hurry");
    await screen.waitUntil(() => agent.activity().queued, "the prompt to be queued");
    resolve();
    await screen.waitFor(BUTTONS);
    assert.partialDeepStrictEqual(agent.activity(), { queued: false, state: "idle" });
  });
  await t.step("a press is refused as the command would be", async () => {
    agent.configure({ answering: false });
    const before = model.requests.length;
    await byKeys("a", "Enter");
    await screen.waitUntil((text) =>
      /Answering is switched off/.test(text) && !text.includes(BUTTONS)
    );
    assert.equal(model.requests.length, before);
    agent.configure({});
  });
  await t.step("a rewind takes the card from the buttons and the inbox", async () => {
    await offer(ONE);
    await screen.submit("/rewind");
    await screen.waitFor("Rewind");
    await screen.press("Up");
    await screen.confirm(/Rewind/);
    await screen.confirm(/Restore conversation/);
    await screen.waitUntil((text) => /^❯\sFix it\n─/m.test(text) && !text.includes(BUTTONS));
    await screen.waitUntil(async () => (await inboxLine(agent)).status === "interrupted");
    assert.equal((await inboxLine(agent)).card, null);
    await screen.press("C-u");
    await offer(ONE);
  });
  await t.step("a resume brings the buttons back, and /clear takes them away", async () => {
    await screen.quit();
    screen = await agent.open({ resume: true });
    await screen.waitFor(BUTTONS);
    await screen.submit("/clear");
    await screen.waitUntil((text) => !text.includes(BUTTONS));
  });
  assert.match(await agent.doctor(), /buttons worked for the last reply/);
});

Deno.test("Claude Code 2.1.286 draws, repairs quietly and answers on the main screen", async () => {
  await using agent = await claudeWithModule({ version: "2.1.286", settings: { tui: "default" } });
  const screen = await agent.open();
  const { offer, sent, byKeys } = playing(agent, screen);
  const text = flat(await offer(ONE));
  assert.match(text, /harmless\. ─+ Latest: .* Press ctrl\+x tab, then a letter and Enter/);
  // Tab goes round the three buttons, and nowhere else.
  assert.equal(await sent(() => byKeys("b", "Tab", "Tab", "Tab", "Enter")), WAIT);

  agent.model.queue(PLAIN, CARD);
  assert.ok(flat(await screen.ask("Again")).includes(`${SHORT_REQUESTS["missing-card"]} ● ─`));
  assert.match(agent.model.last.newText, /This approves nothing/);
  assert.equal(agent.ranDisplayHook(), false);
});

Deno.test("On the main screen a compaction, which shortens the conversation, is no rewind", async () => {
  await using agent = await claudeWithModule({ settings: { tui: "default" } });
  const screen = await agent.open();
  const { offer, sent } = playing(agent, screen);
  for (const prompt of ["First", "Second", "Third"]) {
    agent.model.queue(WITH_CARD);
    await screen.ask(prompt);
  }
  await offer(ONE);
  assert.ok((await screen.compact()).includes(BUTTONS));
  const { session } = await inboxLine(agent);
  assert.ok((await sent(() => cli(agent, "answer", session, "1A"))).endsWith(YES));
});

Deno.test("Under an organization's guard the hook draws, once, and the module answers", async () => {
  await using agent = await claudeWithModule();
  setPolicy(agent, { cleanupPeriodDays: 20 });
  agent.configure({ display: "card" });
  const screen = await agent.open();
  const { offer, sent, byKeys } = playing(agent, screen);
  const text = flat(await offer(ONE));
  assert.deepEqual([count(text, TLDR), count(text, PLAIN), count(text, "ctrl+o for")], [1, 0, 1]);
  await screen.press("C-o");
  await screen.waitUntil((text) => flat(text).includes(PLAIN));
  await screen.pressInTurn("C-o");
  assert.equal(await sent(() => byKeys("a", "Enter")), YES);
  assert.equal(agent.ranDisplayHook(), true);
  assert.match(await agent.doctor(), /buttons work, but your organization/);
});
