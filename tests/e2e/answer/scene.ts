// One real CLI that has asked its questions, and what every host must do with an answer to them.

import assert from "node:assert/strict";
import { deliveryOf } from "../../../src/answer/route.ts";
import { readInbox } from "../../../src/session/list.ts";
import { carded } from "../../viewer/seed.ts";
import { waitUntil } from "../harness/mod.ts";
import { cli, records } from "../hosts/session.ts";
import { button, launchChromium, startView } from "../page/browser.ts";

export const ASKING = carded("The import is written.", {
  latest: "Wanted the old orders moved into the new shop",
  tldr: "The import is written; two choices are left",
  action: "Answer questions",
  response: "- It has run on a copy.",
  questions: "1. Which database?\n   - A. Postgres\n   - B. SQLite\n2. Which key should I use?",
});

const WORDS = "Question 1: Which database?\nAnswer (option B): SQLite\n\n" +
  "Question 2: Which key should I use?\nAnswer: the <staging> key & no other";

/** Every answer that must not arrive says this. */
export const STRAY = "A stray answer";

/** Each step builds on the last, so one that fails ends the test. */
export async function step(test, name, run) {
  assert.ok(await test.step(name, run), name);
}

export async function rowOf(agent) {
  return (await readInbox(agent.home.env, { folded: 9 })).items[0]?.row;
}

/** Waits for a card other than `before` to await its answer, and gives the row. */
export async function nextCard(agent, screen, before) {
  const row = await waitUntil(async () => {
    const row = await rowOf(agent);
    return row?.openCard && row.openCard.id !== before?.openCard.id && !row.running && row;
  }, { what: "a new card", explain: () => screen.read() });
  await screen.waitForIdle();
  return row;
}

/** Types a prompt, which the model answers with its questions. */
export async function ask(agent, screen, prompt = "Move the orders") {
  const before = await rowOf(agent);
  agent.model.always(ASKING);
  await screen.submit(prompt);
  return await nextCard(agent, screen, before?.openCard && before);
}

/** Runs `plain-speak answer`, and gives its exit code and outcome. */
export async function answer(agent, row, ...args) {
  const { code, stdout, stderr } = await cli(agent, "answer", row.session, "--json", ...args);
  return `${code} ${stdout ? JSON.parse(stdout).outcome : stderr}`;
}

/** Hands a stray answer straight to the host, as if the inbox had not yet heard of a change. */
async function slipThrough(agent, row) {
  const outgoing = {
    id: crypto.randomUUID(),
    request: { kind: "card", dialog: null },
    response: { kind: "prompt", text: STRAY },
    turn: row.turn,
    isStillWanted: () => Promise.resolve(true),
  };
  return await (await deliveryOf(row.host)).deliver(agent.home.env, row, outgoing);
}

export function assertNoStray(agent) {
  const said = agent.model.requests.flatMap(({ messages }) => messages);
  assert.ok(!said.some(({ role, text }) => role === "user" && text.includes(STRAY)));
}

/** Answers in Chromium from two tabs at once, over a half-typed prompt. */
async function clickSend(agent, screen, { browser, url }) {
  const row = await ask(agent, screen);
  await screen.type("half typed");
  const context = await browser.newContext();
  const tabs = [await context.newPage(), await context.newPage()];
  await tabs[0].goto(url);
  await button(tabs[0], "B SQLite").click();
  await tabs[0].getByRole("textbox", { name: "question 2" }).fill("the <staging> key & no other");
  await tabs[1].goto(url);
  for (const tab of tabs) await button(tab, "Send").waitFor();

  const asked = agent.model.requests.length;
  const mayReply = Promise.withResolvers();
  agent.model.queue(() => mayReply.promise);
  try {
    const replies = tabs.map((tab) => tab.waitForResponse(/answer$/).then((sent) => sent.json()));
    const buttons = await Promise.all(tabs.map((tab) => button(tab, "Send").elementHandle()));
    await Promise.all(buttons.map((send) => send.evaluate((send) => (send.click(), send.click()))));
    assert.deepEqual((await Promise.all(replies)).sort(), ["already-sent", "sent"]);
    await tabs[0].locator(".group", { hasText: "Working" }).locator(".entry").waitFor();
  } finally {
    mayReply.resolve(ASKING);
  }
  await nextCard(agent, screen, row);
  assert.equal(agent.model.requests.length, asked + 1);
  assert.ok(agent.model.last.newText.includes(WORDS), agent.model.last.newText);
  assert.match(await screen.read(), /half typed/);
  await screen.press("C-u");
  await tabs[1].close();
  return tabs[0];
}

/** `dialog` is a reply that makes the CLI ask for a permission, and what it then shows. */
export async function playAnswers(test, agent, screen, { dialog, whileOpen }) {
  const { home, model } = agent;
  await using view = await startView(home);
  await using browser = await launchChromium();
  let page;

  await step(test, "a click reaches the model once, and leaves a half-typed prompt", async () => {
    page = await clickSend(agent, screen, { browser, url: view.url });
    const log = records(agent).decisions;
    assert.equal(log.filter(({ reason }) => reason === "answer:sent").length, 1);
    assert.doesNotMatch(JSON.stringify(log), /SQLite|staging/);
  });

  await step(test, "the command answers, but not a card that the user has typed past", async () => {
    const old = await rowOf(agent);
    const row = await ask(agent, screen, "One more thing");
    assert.equal(await answer(agent, row, "--card", old.openCard.id, STRAY), "1 newer-card");
    assert.equal(await slipThrough(agent, old), "moved-on");
    assert.equal(await answer(agent, row, "1A"), "0 sent");
    await nextCard(agent, screen, row);
    assert.match(model.last.newText, /Which database\?\nAnswer \(option A\): Postgres/);
  });

  await step(test, "a dialog is left alone, and the agent cannot answer for itself", async () => {
    const row = await rowOf(agent);
    const script = `sh ~/.local/bin/plain-speak answer ${row.session} --json 1A >~/self.json`;
    model.queue(dialog.call(`sh ${home.write("self.sh", script)}`));
    await screen.submit("Carry on");
    await screen.waitFor(dialog.shows);
    await waitUntil(async () => (await rowOf(agent)).status === "permission");
    assert.equal(await answer(agent, row, "1A", STRAY), "1 dialog");
    assert.equal(await slipThrough(agent, await rowOf(agent)), "dialog");
    await button(page, "Send").waitFor({ state: "detached" });
    assert.match(await screen.read(), dialog.shows);
    await screen.confirm(dialog.shows);
    await nextCard(agent, screen, row);
    assert.match(Deno.readTextFileSync(`${home.dir}/self.json`), /"agent-shell"/);
  });

  await step(test, "the user's setting switches it off, whatever the project says", async () => {
    const settings = home.write(".config/plain-speak/config.json", { answering: false });
    home.write(`${home.project.slice(home.dir.length + 1)}/.plain-speak.json`, { answering: true });
    assert.equal(await answer(agent, await rowOf(agent), STRAY), "1 switched-off");
    await page.getByText("switched off in your settings").waitFor();
    Deno.removeSync(settings);
    Deno.removeSync(`${home.project}/.plain-speak.json`);
    assert.match((await cli(agent, "doctor")).stdout, /Answering.*: works/);
  });

  await whileOpen?.(page);

  await step(test, "a closed session is refused, and offers its way back", async () => {
    const row = await rowOf(agent);
    await screen.quit();
    assert.equal(await answer(agent, row, STRAY), "1 closed");
    await page.goto(`${view.url}#${row.host}/${row.session}`);
    await page.getByText("This session is closed. Resume it").waitFor();
    await button(page.locator(".answer"), "Copy command").waitFor();
    assertNoStray(agent);
  });
}

/** Stops a CLI until this is disposed of, and its tmux too, which would wake it. */
export async function freeze(screen) {
  const pid = await screen.pid();
  const tmux = Number(/PPid:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]);
  for (const each of [tmux, pid]) Deno.kill(each, "SIGSTOP");
  return { [Symbol.dispose]: () => [pid, tmux].forEach((each) => Deno.kill(each, "SIGCONT")) };
}

/** A host that is frozen takes nothing, and must find nothing when it wakes. */
export async function withdrawFromFrozen(agent, screen) {
  const row = await rowOf(agent);
  {
    using _frozen = await freeze(screen);
    assert.equal(await answer(agent, row, STRAY), "1 not-taken");
  }
  assert.equal(await answer(agent, row, "1B"), "0 sent");
  await nextCard(agent, screen, row);
  assertNoStray(agent);
}
