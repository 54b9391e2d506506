// What the page does when things arrive, fail or go away while the user is busy with it.

import assert from "node:assert/strict";
import { standIn } from "../answer/stand_in.ts";
import { addReply, addSession, bash, carded } from "../viewer/seed.ts";
import { assertAccessible, button, focused, pageTest } from "./page/browser.ts";
import { workingWindow } from "./page/dialogs.ts";
import { showSession } from "./page/forms.ts";

const SHOP = { host: "claude-code", session: "shop" };
const SETTINGS = ".config/plain-speak/config.json";

function asking(tldr, lines = 1) {
  const questions = "1. Which database should hold the orders?\n   - A. Postgres\n   - B. SQLite";
  const response = "- One more thing that I found.\n".repeat(lines);
  return carded("Done.", { tldr, action: "Answer questions", response, questions });
}

async function stop(window, prompt_id, text) {
  window.assistant({ type: "text", text });
  await window.hook("Stop", { prompt_id, last_assistant_message: text });
}

async function prompt(window, prompt_id, prompt = "Go on") {
  await window.hook("UserPromptSubmit", { prompt_id, prompt });
  window.user(prompt, { promptId: prompt_id });
}

async function askingShop(home, lines) {
  const window = await workingWindow(home, "shop");
  const host = standIn(home, SHOP);
  await stop(window, "first", asking("The first card", lines));
  return { window, host };
}

const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

const isPicked = async (scope, name) =>
  await button(scope, name).getAttribute("aria-pressed") === "true";

pageTest("the result of Send comes into view, and failures go away", {}, async ({ page, home }) => {
  const { window, host } = await askingShop(home, 40);
  await button(page, "B SQLite").click();
  await button(page, "Send").waitFor();
  await page.locator(".pane").evaluate((pane) => pane.scrollTo(0, 0));
  await page.keyboard.press("Control+Enter");
  (await host.take()).reply("host-error");
  const alert = page.getByRole("alert");
  await alert.getByText("blocked the answer").waitFor();
  assert.ok(await isInView(alert));
  await page.waitForFunction(() => document.activeElement.matches(".key"));

  await button(page, "Send").click();
  const refused = await host.take();
  home.write(SETTINGS, { answering: false });
  refused.reply("switched-off");
  await page.locator(".why-not").getByText("switched off").waitFor();
  assert.equal(await page.getByText(/not confirmed|blocked the answer/).count(), 0);
  home.write(SETTINGS, {});
  await button(page, "Send").waitFor();
  assert.equal(await page.getByText("switched off").count(), 0);

  await button(page, "Send").click();
  const message = await host.take();
  await prompt(window, "second", message.text);
  message.reply("sent");
  const banner = page.locator(".banner", { hasText: "Working" });
  assert.ok(await isInView(banner));
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "H1");
  await stop(window, "second", asking("The second card"));
  assert.ok(await isInView(page.locator(".tldr", { hasText: "The second card" })));
  assert.ok(await isPicked(page.locator(".turn", { hasText: "The first card" }), "B SQLite"));
  assert.equal(await page.locator(".leftover").count(), 0);
  await assertAccessible(page);
});

pageTest("an unconfirmed answer is forgotten once it arrives", {}, async ({ page, home }) => {
  const { window, host } = await askingShop(home);
  await page.getByRole("textbox", { name: "Anything else" }).fill("Use the old one");
  await button(page, "Send").click();
  (await host.take()).reply("unconfirmed");
  const doubt = page.getByText("may or may not have arrived");
  await doubt.waitFor();
  await page.reload();
  await doubt.waitFor();
  window.time = Date.now();
  await prompt(window, "second", "Use the old one");
  await page.locator(".banner").waitFor();
  await doubt.waitFor({ state: "detached" });
});

pageTest("a card that arrives leaves the typist alone", {}, async ({ page, home }) => {
  const { window } = await askingShop(home);
  await addReply(home, { session: "blog", text: asking("Another agent"), minutes: 9 });
  await showSession(page, SHOP);
  await page.locator(".pane").getByText("The first card").waitFor();
  await button(page, "Send").waitFor();
  const field = page.getByRole("textbox", { name: "Anything else" });
  await field.click();
  const place = await field.boundingBox();
  await prompt(window, "second");
  await stop(window, "second", asking("The second card"));
  await page.getByText("A newer reply has arrived").waitFor();
  await page.keyboard.type("no, not now");
  assert.equal(await field.inputValue(), "no, not now");
  assert.deepEqual(await field.boundingBox(), place);
  assert.match(page.url(), /shop$/);
  await button(page, "Send").waitFor({ state: "detached" });
  await assertAccessible(page);

  await button(page, "Show it").click();
  await page.locator(".leftover").getByText("no, not now").waitFor();
  await button(page, "Discard").press("Enter");
  assert.equal(await focused(page), "Tidy up the shop");

  const form = page.locator(".turn", { hasText: "The second card" }).locator(".answer");
  await form.getByRole("switch", { name: "Pick several" }).click();
  await button(form, "A Postgres").click();
  const { x, y, width, height } = await form.getByText("SQLite").boundingBox();
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height / 2);
  await page.mouse.up();
  assert.ok(!await isPicked(form, "B SQLite"));
  await page.reload();
  assert.ok(await form.getByRole("switch", { name: "Pick several" }).isChecked());

  await prompt(window, "third");
  await button(page, "Show it").click();
  await page.locator(".leftover").getByText("Postgres").waitFor();
});

pageTest("open steps, old turns and the focus stay as turns arrive", {}, async ({ page, home }) => {
  const window = await workingWindow(home, "shop");
  const input = { file_path: "/srv/shop/prices.txt", old_string: "cake 2", new_string: "cake 3" };
  window.assistant({ type: "tool_use", id: "edit", name: "Edit", input });
  window.user([{ type: "tool_result", tool_use_id: "edit", content: "Updated" }]);
  await page.getByText("Used 1 tool").click();
  const change = page.locator(".tool .diff .added", { hasText: "+cake 3" });
  await change.waitFor();
  await page.locator(".entry").focus();

  await stop(window, "first", asking("The first card"));
  await page.locator(".tldr", { hasText: "The first card" }).waitFor();
  assert.ok(await change.isVisible());
  assert.ok(await page.evaluate(() => document.activeElement.matches(".entry")));
  for (const turn of ["2", "3", "4", "5", "6"]) {
    await prompt(window, turn);
    await stop(window, turn, asking(`Card ${turn}`));
  }
  await page.locator(".tldr", { hasText: "Card 6" }).waitFor();
  assert.equal(await page.locator(".turn").count(), 6);
  assert.ok(await change.isVisible());
});

pageTest(
  "the title, a wrong address and the welcome tell the truth",
  {},
  async ({ page, home }) => {
    await button(page, "Settings").click();
    await page.getByRole("switch", { name: "Use Plain Speak" }).click();
    await page.keyboard.press("Escape");
    await page.getByRole("heading", { name: "Plain Speak is off" }).waitFor();
    home.write(SETTINGS, {});

    const long = "/srv/a-rather-long-name-for-a-customer-project-of-the-agency-in-the-year";
    const latest =
      "Set out to translate the whole of the checkout, the basket and the receipts into";
    for (const end of ["French", "German"]) {
      const text = carded("Done.", { latest: `${latest} ${end}`, tldr: "Translated" });
      await addReply(home, { session: end, cwd: `${long}-${end}`, text, minutes: 5 });
    }
    for (const part of ["strong", ".folder"]) {
      const name = page.locator(`.entry ${part}`, { hasText: /German$/ });
      assert.ok(await name.evaluate((name) => name.scrollWidth <= name.clientWidth));
    }

    await showSession(page, { ...SHOP, session: "gone" });
    await page.getByRole("heading", { name: "This session was not found" }).waitFor();
    await assertAccessible(page);
    const before = await page.title();
    await addReply(home, {
      session: "French",
      cwd: `${long}-French`,
      text: asking("A newer card"),
    });
    await page.waitForFunction((before) => document.title !== before, before);
    assert.match(await page.title(), /^\(2\) New in .*French/);
  },
);

async function addStored(home) {
  await addSession(home, {
    session: "shop",
    turns: [{ prompt: "Go", steps: [bash("ls"), asking("Kept")] }],
  });
}

pageTest(
  "No text keeps stored cards until they are deleted",
  { seed: addStored },
  async ({ page, home }) => {
    await button(page, "Settings").click();
    await page.getByLabel("Keep on this computer").selectOption("No text");
    await page.getByText("1 session still has stored replies").waitFor();
    await page.reload();
    await page.locator(".entry").getByText("Kept").waitFor();
    await page.locator(".answer").getByText("Postgres").waitFor();

    await button(page, "Settings").click();
    await button(page, "Delete them…").click();
    await assertAccessible(page);
    assert.equal([...Deno.readDirSync(`${home.state}/output/claude-code`)].length, 1);
    await button(page, "Delete for good").click();
    await page.getByText("No replies or cards are stored").waitFor();
    assert.equal([...Deno.readDirSync(`${home.state}/output/claude-code`)].length, 0);
    await page.locator(".welcome").waitFor();
    assert.ok(await page.getByRole("dialog").isVisible());
  },
);
