import assert from "node:assert/strict";
import { REPAIR_REQUESTS } from "../../mod.ts";
import { addReply, addSession, bash, carded, claudeRows, setActivity } from "../viewer/seed.ts";
import { button, copied, focused, pageTest } from "./page/browser.ts";
import { addMorning, addShop, SHOP_TITLE } from "./page/scenes.ts";

const latest = (page) => page.locator("article").first();

pageTest("the inbox is in order, and a reply flips", { seed: addMorning }, async ({ page }) => {
  await page.getByRole("heading", { name: "3 agents need you" }).waitFor();
  assert.deepEqual(await page.locator(".entry strong:visible").allTextContents(), [
    "invoices",
    SHOP_TITLE,
    "newsletter",
    "mobile-app",
    "help-center",
    "typo",
  ]);
  assert.match(await page.title(), /^\(3\) .*Plain Speak$/);
  await page.getByRole("link", { name: /web-shop/ }).click();
  const turn = latest(page);
  await turn.getByText("Fixed the surprise logouts").waitFor();
  assert.equal(await turn.getByText("all checks pass").count(), 0);
  await button(turn, "Original").click();
  await turn.getByText("all checks pass").waitFor();
  assert.equal(await turn.getByText("Fixed the surprise logouts").count(), 0);
  await turn.getByText("Used 2 tools").click();
  await button(turn, "Show full command").waitFor();
  assert.equal(await turn.getByText("--bail").count(), 0);
  await button(turn, "Show full command").click();
  await turn.getByText("--bail").waitFor();
});

pageTest(
  "choices make an answer, beside the resume command",
  { seed: addShop },
  async ({ page }) => {
    const copy = async (name) =>
      (await copied(page, () => button(page, name).click()))["text/plain"];
    await button(page, "B No").click();
    await button(page, "B Not yet").click();
    await button(page, "A Yes Recommended").click();
    const second = "Question 2: Email the customers who lost their baskets?\nAnswer (option B): No";
    assert.equal(
      await copy("Copy answer"),
      `Question 1: Publish the fix to the live shop?\nAnswer (option A): Yes\n\n${second}`,
    );
    await button(page, "A Yes Recommended").click();
    assert.equal(await copy("Copy answer"), second);
    const resume = "claude --resume 4f9c2e1a";
    assert.equal(await copy("Copy command"), resume);
    assert.equal(await copy("Copy resume command"), resume);
  },
);

pageTest("the keyboard alone is enough", { seed: addMorning }, async ({ page }) => {
  const tabTo = async (text) => {
    for (let presses = 0; !text.test(await focused(page)); presses++) {
      assert.ok(presses < 30, `Tab never reached ${text}`);
      await page.keyboard.press("Tab");
    }
  };
  await page.getByRole("link", { name: /web-shop/ }).waitFor();
  await tabTo(/^Set out to stop/);
  await page.keyboard.press("Enter");
  await page.locator(".card").first().waitFor();
  assert.equal(await focused(page), SHOP_TITLE);
  await tabTo(/^Log$/);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "Log");
  await tabTo(/^Copy$/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  assert.equal(await focused(page), "Everything, as markdown");
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "Copy");
  await tabTo(/^B$/);
  await page.keyboard.press("Space");
  await tabTo(/^Copy answer$/);
  assert.match((await copied(page, () => page.keyboard.press("Enter")))["text/plain"], /Not yet$/);
});

pageTest(
  "news arrives by itself and leaves the open session open",
  {},
  async ({ page, home, view }) => {
    await page.getByRole("heading", { name: "No sessions yet" }).waitFor();
    await addShop(home);
    await button(page, "B No").click();
    setActivity(home, { session: "invoices", state: "question" });
    await page.getByRole("heading", { name: "2 agents need you" }).waitFor();
    assert.equal(await button(page, "B No").getAttribute("aria-pressed"), "true");
    const shop = {
      session: "4f9c2e1a",
      cwd: "/srv/web-shop",
      transcript: `${home.dir}/4f9c2e1a.jsonl`,
    };
    setActivity(home, { ...shop, state: "working" });
    await button(page, "Show it").click();
    await page.locator(".banner").getByText("Working").waitFor();
    assert.ok(await button(page, "B No").isDisabled());
    await addReply(home, { ...shop, text: carded("Published.", { tldr: "The fix is live" }) });
    await latest(page).getByText("The fix is live").waitFor();
    await view.stop();
    await page.getByRole("alert").getByText("no longer live").waitFor();
  },
);

async function addRepaired(home) {
  const first =
    "I traced the double receipts to a retry after slow sends and made it harmless now.";
  const card = carded("", { tldr: "One receipt each", action: "Commit locally" });
  const steps = [first, { feedback: REPAIR_REQUESTS["missing-card"] }, card];
  const rows = claudeRows({ session: "s", turns: [{ prompt: "Go", steps }] });
  const transcript = home.write("s.jsonl", rows);
  await addReply(home, { session: "s", text: "Hi.", minutes: 9 });
  await addReply(home, { session: "s", transcript, text: first + card, reason: "repaired" });
}

pageTest("the switches and the log work", { seed: addRepaired }, async ({ page }) => {
  await page.locator(".card").getByText("💾").waitFor();
  await page.getByRole("switch", { name: "Emojis" }).click();
  await page.getByText("💾").first().waitFor({ state: "detached" });
  assert.equal(await page.getByText("Plain Speak asked for a card").count(), 0);
  await page.getByRole("switch", { name: "System messages" }).click();
  await page.getByText("Plain Speak asked for a card").waitFor();
  await button(page, "Log").first().click();
  const rows = page.getByRole("dialog").getByRole("listitem");
  assert.match(
    await rows.first().textContent(),
    /Card shownThis reply.*One receipt each.*after being asked once/,
  );
  assert.match(await rows.last().textContent(), /No card.*Hi\..*short enough/);
});

async function addLong(home) {
  const turns = Array.from({ length: 9 }, (_, at) => ({
    prompt: `Ask ${at}`,
    steps: [bash("ls"), `Reply ${at}`],
  }));
  await addSession(home, { session: "long", turns });
}

pageTest(
  "a session opens at its end, and outlives its transcript",
  { seed: addLong },
  async ({ page, home }) => {
    await latest(page).getByText("Ask 8").waitFor();
    assert.equal(await page.locator("article").count(), 3);
    await button(page, "Show earlier turns").click();
    await page.locator("article").getByText("Ask 0").waitFor();
    Deno.removeSync(`${home.dir}/long.jsonl`);
    await page.getByText("transcript is gone").waitFor();
    await latest(page).getByText("Reply 8").waitFor();
  },
);

const addDemo = (home) => addReply(home, { session: "demo-1", text: "Hello." });

pageTest("a demo is labelled and has no resume command", { seed: addDemo }, async ({ page }) => {
  await page.locator(".notice").getByText("This is a demo").waitFor();
  assert.match(await page.locator(".entry").textContent(), /Claude Code \(demo\)/);
  assert.equal(await button(page, "Copy resume command").count(), 0);
});

async function addRetracted(home) {
  const first =
    "I wrote a script that tidies the uploads folder, and it is safe to run whenever you like.";
  const answer = carded("Wait, it deletes your files.", {
    tldr: "The script is written",
    action: "None — keep this open",
  });
  const steps = [first, { feedback: REPAIR_REQUESTS["missing-card"] }, answer];
  const rows = claudeRows({ session: "s", turns: [{ prompt: "Go", steps }] });
  const text = answer.replace("Wait, it deletes your files.", first);
  await addReply(home, {
    session: "s",
    transcript: home.write("s.jsonl", rows),
    text,
    reason: "repaired",
  });
}

pageTest(
  "a card's notes and a repair's afterword show",
  { seed: addRetracted },
  async ({ page }) => {
    await page.locator(".card").getByText("Keep this open").waitFor();
    assert.ok(await page.getByText("Wait, it deletes your files.").isVisible());
    await button(page, "Original").click();
    await page.locator("[data-kind=answer]").getByText("safe to run").waitFor();
    assert.ok(await page.getByText("Wait, it deletes your files.").isVisible());
  },
);
