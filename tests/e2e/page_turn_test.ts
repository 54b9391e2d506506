import assert from "node:assert/strict";
import { addReply, addSession, bash, carded, setActivity } from "../viewer/seed.ts";
import { assertAccessible, button, copyWith, pageTest } from "./page/browser.ts";

const QUESTION = {
  tool: "AskUserQuestion",
  input: {
    questions: [{
      question: "Which database?",
      options: [
        { label: "Postgres", description: `Runs on a server. ${"More. ".repeat(400)}End.` },
        { label: "SQLite", description: "One **file**" },
      ],
    }],
  },
};
const STEPS = Array.from(
  { length: 30 },
  (_, at) => `${at + 1}. ${"Move it. ".repeat(9)}Step ${at + 1}`,
);
const PLAN = { tool: "ExitPlanMode", input: { plan: `# The move\n\n${STEPS.join("\n")}` } };
const COMMAND = `echo ${"word ".repeat(600)}--last`;

function addPlanned(home) {
  const answered =
    'Your questions have been answered: "Which database?"="SQLite". You can now continue.';
  const refused = "The user doesn't want to proceed with this tool use. To tell you how to " +
    "proceed, the user said:\nKeep the *old* server";
  const steps = [
    { ...QUESTION, result: answered },
    { ...PLAN, result: refused, failed: true },
    { ...PLAN, result: "User has approved your plan. You can now start coding." },
    bash(COMMAND),
    carded("The shop has moved.", {
      tldr: "Moved the shop",
      action: "Answer questions",
      response: "- All orders came along.",
      questions: "1. Publish it?\n   - A. **Yes**, as in [the guide](https://e.com/g)\n   - B. No",
    }),
  ];
  return addSession(home, { session: "s", turns: [{ prompt: "Move the shop", steps }] });
}

/** Some texts stand in a copy, in this order. */
function assertInOrder(copy, ...texts) {
  let from = 0;
  for (const text of texts) {
    from = copy.indexOf(text, from);
    assert.ok(from >= 0, `"${text}" is missing or out of order in:\n${copy}`);
  }
}

pageTest(
  "questions and plans are in view, and in every copy",
  { seed: addPlanned },
  async ({ page }) => {
    const question = page.locator(".asked[data-kind=question]");
    assert.match(
      await question.innerText(),
      /Which database\?\s+☐ Postgres[^]*End\.\s+☑ SQLite — One file\s+You answered\s+SQLite/,
    );
    const [first, second] = await page.locator(".asked[data-kind=plan]").all();
    assert.equal(await first.getByRole("heading").innerText(), "The move");
    assert.match(await first.locator("li").last().innerText(), /Step 30$/);
    assert.match(await first.innerText(), /Sent back\s+Keep the \*old\* server$/);
    assert.match(await second.innerText(), /Approved$/);
    assert.doesNotMatch(await page.locator(".turn").innerText(), /failed|\\n|"label"/);
    assert.equal(await page.locator(".questions .prose strong").innerText(), "Yes");
    assert.equal(
      await page.getByRole("link", { name: "the guide" }).getAttribute("href"),
      "https://e.com/g",
    );
    await assertAccessible(page);

    const copy = async (name) => (await copyWith(page, "Copy", name))["text/plain"];
    const asked = ["Which database?", "You answered", "Step 30", "Sent back", "old", "Approved"];
    for (const form of ["formatted", "as markdown"]) {
      await button(page, "Card").click();
      assertInOrder(await copy(`Answer, ${form}`), "Moved the shop", "Publish it?", ...asked);
      await button(page, "Original").click();
      const answer = await copy(`Answer, ${form}`);
      assertInOrder(answer, ...asked, "The shop has moved.", "Publish it?", "No");
      assert.doesNotMatch(answer, /Moved the shop|--last/);
      const everything = await copy(`Everything, ${form}`);
      assertInOrder(everything, ...asked, COMMAND, "has moved.", "Moved the shop", "Publish it?");
    }
  },
);

async function addWaiting(home) {
  const turns = [{ prompt: "Move the shop", steps: [QUESTION] }];
  const transcript = await addSession(home, { session: "s", turns });
  setActivity(home, { session: "s", state: "question", transcript });
}

pageTest("a waiting question is shown once", { seed: addWaiting }, async ({ page }) => {
  await page.locator(".request .option").getByText("SQLite").waitFor();
  await page.locator(".turn").waitFor();
  assert.equal(await page.locator(".asked").count(), 0);
});

function addCardOnly(home) {
  const response =
    "| Office | Phone |\n|-|-|\n| **London** [map](https://e.com/m) | +44 20 7946 0958 |";
  const text = carded("", {
    tldr: "Listed the offices",
    response,
    questions: "None. I still need your key.",
  });
  return addReply(home, {
    session: "s",
    text,
    repairReply: "I was **wrong**: see [this](https://e.com/t).",
  });
}

pageTest(
  "a card alone copies whole, and its table formatted",
  { seed: addCardOnly },
  async ({ page }) => {
    const added = page.locator(".afterword");
    assert.equal(await added.locator("strong").innerText(), "wrong");
    assert.equal(await added.getByRole("link").innerText(), "this");
    const everything = await copyWith(page, "Copy", "Everything, formatted");
    assertInOrder(
      everything["text/plain"],
      "Listed the offices",
      "I still need your key.",
      "I was wrong",
    );

    const { "text/html": html } = await copyWith(page, "Copy table", "For a document");
    assert.match(
      html,
      /<table border="1"[^]*<strong>London<\/strong> <a href="https:\/\/e.com\/m"/,
    );
    assert.match(html, />\+44 20 7946 0958</);
    const sheet = await copyWith(page, "Copy table", "For a spreadsheet");
    assert.match(sheet["text/plain"], /\t'\+44 20 7946 0958$/);
  },
);

function addLinked(home) {
  const reply = "| Site | Address |\n|-|-|\n| Preview | https://e.com/preview |";
  const text = carded(reply, {
    tldr: String.raw`The cache is in C:\Users\me\.config\_cache`,
    questions: "1. Follow [the guide][g]?\n   - A. Yes\n   - B. No\n\n[g]: https://e.com/guide",
  });
  return addReply(home, { session: "s", text });
}

pageTest("a card's links and Windows paths are drawn", { seed: addLinked }, async ({ page }) => {
  const guide = page.locator(".stem").getByRole("link", { name: "the guide" });
  assert.equal(await guide.getAttribute("href"), "https://e.com/guide");
  const card = await page.locator(".card").innerText();
  assert.ok(card.includes(String.raw`C:\Users\me\.config\_cache`));
  assert.doesNotMatch(card, /\|/);
});
