// A dozen sessions, as their hooks leave them, on the page.

import assert from "node:assert/strict";
import { fakeWindow } from "../session/window.ts";
import { carded } from "../viewer/seed.ts";
import { assertAccessible, assertFits, button, pageTest } from "./page/browser.ts";

const questions =
  "1. Publish the fix to the live shop?\n   - A. Yes (recommended)\n   - B. Not yet";

const SESSIONS = [
  ["Old logo files", "shop", { tldr: "Removed them", action: "Archive" }, "closed"],
  ["Holiday banner", "shop", { tldr: "Two designs are ready", questions }, "closed"],
  ["Footer typo", "shop", { tldr: "Corrected the typo in the footer", action: "Archive" }],
  ["Search with accents", "help", {
    tldr: "Search finds them now",
    action: "Understand then archive",
  }],
  ["Nightly backup", "work/api", { tldr: "The backup is running", action: "Wait" }],
  ["Speed up the basket", "shop", null],
  ["Rename the price fields", "home/api", null, "Interrupt"],
  ["March newsletter", "letters", { tldr: "The issue is drafted", action: "Review the doc" }],
  ["Voucher codes", "shop", { tldr: "Vouchers work at checkout", action: "Commit locally" }],
  ["Surprise logouts at checkout", "shop", {
    tldr: "Fixed the logouts",
    action: "Answer questions",
    questions,
  }],
  ["Import the invoices", "work/api", null, "StopFailure"],
  ["Upgrade the payment library", "shop", null, "dialog"],
];

const windows = new Map();

async function reply(window, turn, card) {
  await window.hook("UserPromptSubmit", { prompt_id: turn, prompt: `Go on, ${turn}` });
  window.user(`Go on, ${turn}`, { promptId: turn });
  if (!card) return;
  const text = carded("Here is what I did.", card);
  window.assistant({ type: "text", text });
  await window.hook("Stop", { prompt_id: turn, last_assistant_message: text });
}

async function seed(home) {
  for (const [index, [title, folder, card, then]] of SESSIONS.entries()) {
    const window = fakeWindow(home, { session: `s${index}` });
    windows.set(title, window);
    window.vars.CLAUDE_PROJECT_DIR = `/srv/${folder}`;
    await reply(window, "first", card);
    window.write({ type: "ai-title", aiTitle: title });
    if (then === "dialog") {
      const input = { command: "npm install stripe" };
      window.assistant({ type: "tool_use", id: "call", name: "Bash", input });
      await window.hook("PermissionRequest", { tool_name: "Bash", tool_input: input });
    } else if (then) await window.hook(then === "closed" ? "SessionEnd" : then);
  }
}

pageTest(
  "titles, order, new marks, closed sessions, and archive with undo",
  { seed },
  async ({ page }) => {
    const entry = (title) => page.locator(".entry", { hasText: title });
    const titles = () => page.locator(".entry:visible strong").allTextContents();
    await page.getByRole("heading", { name: "6 agents need you" }).waitFor();
    assert.deepEqual(await titles(), [
      "Upgrade the payment library",
      "Import the invoices",
      "Surprise logouts at checkout",
      "March newsletter",
      "Voucher codes",
      "Rename the price fields",
      "Holiday banner",
      "Nightly backup",
      "Speed up the basket",
      "Search with accents",
      "Footer typo",
    ]);
    assert.match(await entry("Upgrade").innerText(), /npm install stripe/);
    assert.match(await entry("Import").innerText(), /work\/api/);
    assert.match(await page.locator(".group").last().innerText(), /^Closed\s1\s*$/);
    assert.match(
      await page.locator(".group", { hasText: "Left unanswered" }).innerText(),
      /Two designs are ready[^]*claude --resume s1/,
    );

    const mark = entry("Voucher").getByText("New", { exact: true });
    await mark.waitFor();
    await entry("Voucher").click();
    await mark.waitFor({ state: "detached" });
    await assertAccessible(page);
    await assertFits(page);

    await button(page, "Archive").dblclick({ delay: 200 });
    await page.getByRole("heading", { name: "5 agents need you" }).waitFor();
    assert.ok(!(await titles()).includes("Voucher codes"));
    await button(page, "Undo").click();
    await page.getByRole("heading", { name: "6 agents need you" }).waitFor();

    await button(page, "Archive").click();
    await button(page, "Unarchive").waitFor();
    await entry("March").click();
    await reply(windows.get("Voucher codes"), "second", {
      tldr: "Committed",
      action: "Push to remote",
    });
    await mark.waitFor();
  },
);

pageTest("a host whose replies cannot be read gets a notice", {}, async ({ page, home }) => {
  const window = fakeWindow(home);
  for (const prompt_id of "abcde") {
    await window.hook("UserPromptSubmit", { prompt_id, prompt: "Go on" });
    await window.hook("Stop", { prompt_id, final_words: "An unknown field" });
  }
  const notice = page.getByText("The last 5 replies from Claude Code could not be read");
  await notice.waitFor();
  await reply(window, "f", { tldr: "It works again" });
  await notice.waitFor({ state: "detached" });
});
