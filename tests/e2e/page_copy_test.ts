import assert from "node:assert/strict";
import { addReply } from "../viewer/seed.ts";
import { button, clipboard, copyWith, focused, pageTest } from "./page/browser.ts";
import { addShop, SHOP_REPLY } from "./page/scenes.ts";

pageTest(
  "Answer is what the turn shows; Everything is each step",
  { seed: addShop },
  async ({ page }) => {
    assert.match(
      (await copyWith(page, "Copy", "Answer, as markdown"))["text/plain"],
      /^## Latest\nSet out/,
    );
    await button(page, "Original").first().click();
    const markdown = (await copyWith(page, "Copy", "Answer, as markdown"))["text/plain"];
    assert.ok(markdown.startsWith(`${SHOP_REPLY}\n\n## Questions\n1. Publish`));

    const answer = await copyWith(page, "Copy", "Answer, formatted");
    assert.match(answer["text/html"], /<table [^]*<strong>all checks pass<\/strong>/);
    assert.match(answer["text/plain"], /^Sessions expired[^]*and all checks pass\.\n/);

    const everything = (await copyWith(page, "Copy", "Everything, as markdown"))["text/plain"];
    assert.match(
      everything,
      /^I'll compare[^]*▸ Bash `date -u[^]*10:01:34[^]*--bail`\n\n← `41 passing`/,
    );
    assert.ok(everything.includes(`${SHOP_REPLY}\n\n## Latest`));

    const formatted = await copyWith(page, "Copy", "Everything, formatted");
    assert.match(formatted["text/html"], /▸ Bash <code>date -u &amp;&amp; ssh/);
    assert.match(formatted["text/plain"], /← `41 passing`/);
    assert.doesNotMatch(formatted["text/plain"], /PLAIN_SPEAK/);
  },
);

const TABLES = "| Item | Cost |\n|-|-|\n| <b>x</b> | =1+1 |\n| short |\n\nAnd:\n\n| |\n|-|";
const addTables = (home) => addReply(home, { session: "s", text: TABLES });

pageTest(
  "a table copies for a spreadsheet or as markdown",
  { seed: addTables },
  async ({ page }) => {
    const sheet = await copyWith(page, "Copy table", "For a spreadsheet");
    assert.equal(sheet["text/plain"], "Item\tCost\n<b>x</b>\t'=1+1\nshort\t");
    assert.match(
      sheet["text/html"],
      /<\/thead><tbody><tr><td>&lt;b&gt;x&lt;\/b&gt;<\/td><td>'=1\+1/,
    );
    const markdown = await copyWith(page, "Copy table", "As markdown");
    assert.deepEqual(markdown, {
      "text/plain": "| Item | Cost |\n| --- | --- |\n| \\<b>x\\</b> | =1+1 |\n| short |  |",
    });
    await button(page, "Copy table").last().click();
    await page.getByRole("menuitem", { name: "For a spreadsheet" }).click();
    await page.getByRole("status").getByText("The table is empty").waitFor();
    assert.deepEqual(await clipboard(page), markdown);
  },
);

pageTest("Escape, Tab or a press outside closes a menu", { seed: addShop }, async ({ page }) => {
  const closers = [
    () => page.getByRole("heading", { name: /^Set out to stop/ }).click(),
    () => page.keyboard.press("Escape"),
    () => page.keyboard.press("Tab"),
  ];
  for (const close of closers) {
    await button(page, "Copy").first().click();
    await page.getByRole("menu").waitFor();
    await close();
    await page.getByRole("menu").waitFor({ state: "detached" });
  }
  assert.equal(await focused(page), "the preview");
});
