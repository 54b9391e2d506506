// Dialogs and stops on the page, from the hooks to a stand-in for the host.

import assert from "node:assert/strict";
import { standIn } from "../answer/stand_in.ts";
import { assertAccessible, assertFits, button, focused, pageTest } from "./page/browser.ts";
import { DELETE_CUSTOMERS, PLAN, TWO_QUESTIONS, workingWindow } from "./page/dialogs.ts";
import {
  allow,
  answerQuestions,
  approve,
  carryOn,
  deny,
  requestPanel,
  sendBack,
} from "./page/forms.ts";

const SETTINGS = ".config/plain-speak/config.json";

/** A working session, and a function that returns the response which a click sends to it. */
async function shop(home) {
  const window = await workingWindow(home, "shop");
  const host = standIn(home, { host: "claude-code", session: "shop" });
  async function responseTo(clicking) {
    const message = await host.take();
    message.reply("sent");
    assert.equal(await clicking, "sent");
    return message.response;
  }
  return { window, host, responseTo };
}

pageTest("a permission is denied, or allowed once if that is on", {}, async ({ page, home }) => {
  const { window, host, responseTo } = await shop(home);
  const first = await window.ask("Bash", DELETE_CUSTOMERS);
  const panel = requestPanel(page, "permission");
  await panel.getByText("plain-speak config approvals true").waitFor();
  assert.match(
    await panel.innerText(),
    /agent's description\s+Delete customers[^]*psql "\$SHOP_DB"/i,
  );
  assert.equal(await button(page, "Allow once").count(), 0);
  const denial = await responseTo(deny(panel, "Yes, but back up first"));
  assert.deepEqual(denial, { kind: "deny", text: "Yes, but back up first" });
  await first.finish();

  home.write(SETTINGS, { approvals: true });
  const second = await window.ask("Bash", { command: "touch harmless.txt" });
  window.time += 5000;
  const file_path = home.write("prices.txt", "tea 1\ncake 2\n");
  await window.ask("Edit", { file_path, old_string: "cake 2", new_string: "cake 3" });
  await page.getByText("1 more is waiting").waitFor();
  assert.equal(await page.locator(".diff .added").innerText(), "+cake 3");
  await page.locator("button:enabled", { hasText: "Allow once" }).nth(1).waitFor();
  await assertAccessible(page);
  assert.notEqual(await focused(page), "Allow once");
  for (const key of ["Enter", "Control+Enter", "y"]) await page.keyboard.press(key);
  await panel.getByRole("textbox").fill("Yes");
  assert.ok(await button(panel, "Allow once").isDisabled());
  await page.keyboard.press("Control+Enter");
  await panel.getByRole("textbox").fill("");
  assert.ok(!host.hasMessage());
  assert.deepEqual(await responseTo(allow(panel)), { kind: "allow" });

  // The edit takes the place of the command. Record its button at the moment that it does.
  const replaced = await page.evaluateHandle(() => {
    const { promise, resolve } = Promise.withResolvers();
    new MutationObserver(() => {
      const top = document.querySelector(".request");
      if (top.querySelector(".diff")) resolve(top.querySelectorAll(".send :enabled").length);
    }).observe(document.body, { childList: true, subtree: true });
    return { promise };
  });
  await second.finish();
  assert.equal(await replaced.evaluate(({ promise }) => promise), 0);
  assert.deepEqual(await responseTo(deny(panel)), { kind: "deny", text: "" });
});

pageTest("a question, a plan and a stop are answered", {}, async ({ page, home }) => {
  const { window, responseTo } = await shop(home);
  const asking = await window.ask("AskUserQuestion", TWO_QUESTIONS);
  const questions = requestPanel(page, "question", /Two products side by side.*\[tea\] \[cake\]/);
  await button(questions, "B List").click();
  await assertAccessible(page);
  assert.equal(await questions.getByRole("switch").count(), 0);
  assert.deepEqual(await responseTo(answerQuestions(questions, ["Grid", ["Gift", "Vouchers"]])), {
    kind: "answers",
    answers: [{ labels: ["Grid"], words: "" }, { labels: ["Gift wrap", "Vouchers"], words: "" }],
  });
  await asking.finish();

  const draft = await window.ask("ExitPlanMode", PLAN);
  const plan = requestPanel(page, "plan");
  assert.equal(await plan.locator("li strong").innerText(), "Back up");
  await assertAccessible(page);
  assert.deepEqual(await responseTo(sendBack(plan, "Shorter")), { kind: "deny", text: "Shorter" });
  await draft.finish();
  const final = await window.ask("ExitPlanMode", { plan: "Just move it" });
  const approval = approve(requestPanel(page, "plan", "Just move it"));
  assert.deepEqual(await responseTo(approval), { kind: "allow" });
  await final.finish();

  await window.hook("StopFailure", { error: "billing_error", last_assistant_message: "No credit" });
  const stopped = requestPanel(page, "stopped", /Add credit.*No credit/);
  await stopped.waitFor();
  await assertAccessible(page);
  assert.deepEqual(await responseTo(carryOn(stopped)), { kind: "prompt", text: "Continue" });
});

pageTest("hostile and huge content hides nothing", {}, async ({ page, home }) => {
  home.write(SETTINGS, { approvals: true });
  const { window } = await shop(home);
  const command = `ls \x1b]0;rm -rf ~\x07\u202e<img src=x onerror=alert(1)>${
    " ".repeat(900)
  }; reboot`;
  const hostile = await window.ask("Bash", { command, dangerouslyDisableSandbox: true });
  const panel = requestPanel(page, "permission");
  assert.equal(
    await panel.locator(".code").first().textContent(),
    command.replace("\x1b", "⟨U+001B⟩").replace("\x07\u202e", "⟨U+0007⟩⟨U+202E⟩"),
  );
  assert.match(await panel.innerText(), /invisible characters[^]*dangerouslyDisableSandbox/);
  const isClipped = (code) => code.scrollWidth > code.clientWidth;
  assert.ok(!await panel.locator(".code").first().evaluate(isClipped));
  await hostile.finish();

  const huge = "word ".repeat(200_000);
  for (
    const [kind, tool, input] of [
      ["permission", "Bash", { command: huge }],
      ["plan", "ExitPlanMode", { plan: huge }],
      ["permission", "Write", { file_path: `${home.dir}/new`, content: "line\n".repeat(200_000) }],
    ]
  ) {
    const dialog = await window.ask(tool, input);
    const tooLong = requestPanel(page, kind, "characters are missing");
    await tooLong.getByText("approved only in the agent's window").waitFor();
    assert.equal(await tooLong.locator(".send button").count(), 1);
    await assertFits(page);
    await dialog.finish();
    await tooLong.waitFor({ state: "detached" });
  }

  await window.ask("AskUserQuestion", { questions: 7 });
  await requestPanel(page, "question", "in the agent's window").waitFor();
  assert.equal(await page.locator(".answer").count(), 0);
});
