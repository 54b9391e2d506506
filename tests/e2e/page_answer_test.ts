// The answer form, with a stand-in for the host. tests/e2e/answer/ has the real ones.

import assert from "node:assert/strict";
import { standIn } from "../answer/stand_in.ts";
import { addReply, carded, setActivity } from "../viewer/seed.ts";
import {
  assertAccessible,
  assertFits,
  button,
  copied,
  pageTest,
  startView,
} from "./page/browser.ts";

const SHOP = { host: "claude-code", session: "shop" };
const QUESTIONS = `1. Which database?
   - A. Postgres (recommended)
   - B. **SQLite**, see [why](https://example.com/why)
2. Which extras? Pick all that apply.
   - A. Docs
   - B. Tests
4. Which key should I use?`;
const WORDS = `Question 1: Which database?
Answer (option B): **SQLite**, see [why](https://example.com/why)

Question 2: Which extras? Pick all that apply.
Answer (option A): Docs
Answer (option B): Tests

Question 4: Which key should I use?
Answer: nano

Be quick`;

async function seed(home) {
  const card = (tldr, action, questions) => carded("Done.", { tldr, action, questions });
  await addReply(home, {
    ...SHOP,
    text: card("Three choices left", "Answer questions", QUESTIONS),
  });
  await addReply(home, { session: "blog", text: card("The post is mended", "Commit locally") });
  const wiki = card("One choice", "Answer questions", "1. Go on?\n   - A. Yes\n   - B. No");
  await addReply(home, { host: "gemini", session: "wiki", minutes: 5, text: wiki });
  standIn(home, SHOP);
  standIn(home, { ...SHOP, session: "blog" });
}

const visit = (page, hash) => page.evaluate((hash) => location.hash = hash, hash);
const field = (page, name) => page.getByRole("textbox", { name });
const copiedAnswer = async (page) =>
  (await copied(page, () => button(page, "Copy answer").click()))["text/plain"];

pageTest("an answer is made, kept and sent", { seed }, async ({ page, home }) => {
  const host = standIn(home, SHOP);
  await visit(page, "claude-code/shop");
  for (const option of ["Postgres", "SQLite", "Docs", "Tests"]) {
    await page.locator(".options").getByText(option).click();
  }
  await page.getByText("Not answered: 4. Which key should I use?").waitFor();
  await field(page, "question 4").pressSequentially("nano");
  await field(page, "Anything else").fill("Be quick");
  assert.equal(await page.getByText("Not answered").count(), 0);
  await button(page, "Send").waitFor();
  await assertAccessible(page);

  await button(page, "Original").click();
  await visit(page, "gemini/wiki");
  await page.getByText("cannot send to this agent").waitFor();
  assert.equal(await button(page, "Send").count(), 0);
  await button(page, "Copy command").waitFor();
  await visit(page, "claude-code/shop");
  await page.reload();
  assert.equal(await copiedAnswer(page), WORDS);
  await page.setViewportSize({ width: 390, height: 800 });
  await assertFits(page);

  await field(page, "Anything else").press("Control+Enter");
  (await host.take()).reply("host-error");
  await page.getByRole("alert").getByText("blocked the answer").waitFor();
  await button(page, "Send").dblclick();
  const letter = await host.take();
  assert.equal(letter.text, WORDS);
  setActivity(home, { ...SHOP, state: "working" });
  await page.locator(".group", { hasText: "Working" }).locator(".entry").waitFor({
    state: "attached",
  });
  assert.equal(await page.getByText("Sent to").count(), 0);
  letter.reply("sent");
  await page.getByText("Sent to").waitFor();
  assert.ok(!host.hasMessage());
  await page.getByRole("link", { name: /^Next/ }).waitFor();

  await page.keyboard.press("n");
  await page.waitForURL(/#gemini\/wiki/);
  await page.getByText("Go on?").last().waitFor();
  await page.keyboard.press("n");
  await button(page, "Commit locally").click();
  const approval = await standIn(home, { ...SHOP, session: "blog" }).take();
  assert.equal(approval.text, "Go ahead with your recommended action: Commit locally");
  approval.reply("sent");
});

pageTest("words outlast their server and their card", { seed }, async ({ page, home, view }) => {
  await visit(page, "claude-code/shop");
  await field(page, "Anything else").fill("Keep the old data");
  const second = await startView(home);
  assert.equal(second.url, view.url);

  await view.stop();
  await page.getByRole("alert").getByText("no longer live").waitFor();
  assert.equal(await copiedAnswer(page), "Keep the old data");

  await using later = await startView(home);
  const tab = await page.context().newPage();
  await tab.goto(view.url);
  await tab.getByText("plain-speak view").waitFor();
  await tab.goto(`${later.url}#claude-code/shop`);
  assert.equal(await field(tab, "Anything else").inputValue(), "Keep the old data");

  await field(tab, "Anything else").fill("Keep the old data, please");
  setActivity(home, { ...SHOP, state: "working" });
  await button(tab, "Show it").click();
  await tab.locator(".leftover").getByText("Keep the old data").waitFor();
  await button(tab, "Discard").click();
  await tab.locator(".leftover").waitFor({ state: "detached" });
});

async function addPush(home) {
  const questions = "1. Release today?\n   - A. Yes\n   - B. No, wait until Monday";
  const text = carded("Done.", { tldr: "Ready to go", action: "Push to remote", questions });
  await addReply(home, { ...SHOP, text });
  standIn(home, SHOP);
}

pageTest("the preview is exactly what is sent", { seed: addPush }, async ({ page, home }) => {
  const host = standIn(home, SHOP);
  /** Presses the highlighted button, and returns the text that reached the host. */
  async function pressMain(label) {
    const main = page.locator(".answer .primary:enabled");
    assert.equal(await main.innerText(), label);
    const preview = await page.locator(".preview pre").innerText();
    await main.click();
    const message = await host.take();
    assert.equal(message.text, preview);
    message.reply("host-error");
    await page.getByRole("alert").waitFor();
    return message.text;
  }
  assert.match(await pressMain("Push to remote"), /^Go ahead/);
  await button(page, "B No, wait until Monday").click();
  assert.equal(await button(page, "Push to remote").count(), 0);
  assert.match(await pressMain("Send"), /wait until Monday$/);
  await page.getByRole("checkbox", { name: "go ahead: Push to remote" }).check();
  assert.match(await pressMain("Send"), /wait until Monday\n\nGo ahead.*Push to remote$/);
});
