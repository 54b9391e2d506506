// Waits for a real CLI's requests, and answers them by clicking in Chromium.

import assert from "node:assert/strict";
import { cli, interrupt } from "../hosts/session.ts";
import { waitUntil } from "../harness/mod.ts";
import { button } from "../page/browser.ts";
import { openPage, press, showSession } from "../page/forms.ts";
import { answer, ask, ASKING, assertNoStray, nextCard, rowOf, step, STRAY } from "./scene.ts";

/** Waits until the session's window shows a request of some kind, and returns the row. */
export function rowWith(agent, screen, kind, fits = (_row) => true) {
  return waitUntil(async () => {
    const row = await rowOf(agent);
    return row?.request?.kind === kind && fits(row) && row;
  }, {
    what: `a ${kind} request`,
    explain: async () => `${JSON.stringify(await rowOf(agent))}\n${await screen.read()}`,
  });
}

/** The `open` request in `inbox --json`. */
export async function openInInbox(agent) {
  return JSON.parse((await cli(agent, "inbox", "--json")).stdout.split("\n")[0]).open;
}

/** Opens the page at a row's session. `click` presses a button and returns the answer's outcome. */
export async function openSession(agent, row) {
  const opened = await openPage(agent.home);
  await showSession(opened.page, row);
  const form = ({ request }) => opened.page.locator(`[data-request="${request.id}"]`);
  return { ...opened, form, click: (row, label) => press(form(row), label) };
}

/** What every host that takes prompts must do, starting from an open card. */
export async function answersPrompts(test, agent, screen, { form, click }) {
  const { model } = agent;
  let card = await rowOf(agent);
  const turnEnds = async () => card = await nextCard(agent, screen, card);

  await step(test, "a click answers a card once, and leaves a half-typed prompt", async () => {
    await screen.type("half typed");
    const mayReply = Promise.withResolvers();
    model.queue(() => mayReply.promise);
    try {
      await button(form(card), "B SQLite").click();
      assert.equal(await click(card, "Send"), "sent");
      await waitUntil(async () => (await rowOf(agent)).status === "working");
      assert.equal(await answer(agent, card, "--card", card.request.id, "1A"), "1 already-sent");
      await screen.waitFor(/option B[^]*half typed/);
      await screen.press("C-u");
    } finally {
      mayReply.resolve(ASKING);
    }
    await turnEnds();
    assert.match(model.last.newText, /Which database\?\nAnswer \(option B\): SQLite/);
  });

  await step(
    test,
    "an error shows the host's message, and a stopped turn can be continued",
    async () => {
      model.queue({ error: "The model is unwell" });
      await screen.submit("Carry on");
      const failed = await rowWith(agent, screen, "stopped", ({ request }) => request.detail);
      assert.match(failed.request.detail, /The model is unwell/);
      await screen.waitForIdle();
      model.recover();
      assert.equal(await click(await rowOf(agent), "Continue"), "sent");
      await turnEnds();
      assert.match(model.last.newText, /Continue/);

      await interrupt(agent, screen, { prompt: "Carry on", text: "Let me see" });
      assert.equal(await answer(agent, await rowWith(agent, screen, "stopped"), "Go on"), "0 sent");
      await turnEnds();
      assert.match(model.last.newText, /Go on/);
    },
  );
}

/** After `/clear`, an answer to the old session must not reach the new one. Returns the new row. */
export async function refusesClearedSession(agent, screen) {
  const old = await rowOf(agent);
  await screen.submit("/clear");
  await screen.waitUntil((text) => !text.includes("Which database?"));
  await screen.waitForIdle();
  assert.match(await answer(agent, old, STRAY), /^1 (closed|not-listening|not-taken)$/);
  const row = await ask(agent, screen);
  assert.notEqual(row.session, old.session);
  assert.equal(await answer(agent, row, "1A"), "0 sent");
  assertNoStray(agent);
  return await nextCard(agent, screen, row);
}
