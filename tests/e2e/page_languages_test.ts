import assert from "node:assert/strict";
import { assertAccessible, assertFits, button, pageTest } from "./page/browser.ts";
import { addArabic, addJapanese } from "./page/languages.ts";

/** The box of each visible character of a text, where an element first has it. */
function boxesOf(scope, text) {
  return scope.first().evaluate((element, text) => {
    const characters = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      for (let at = 0; at < node.length; at++) characters.push({ node, at });
    }
    const start = element.textContent.indexOf(text);
    if (start < 0) throw new Error(`"${text}" is not in "${element.textContent}"`);
    return characters.slice(start, start + text.length).map(({ node, at }) => {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      return range.getBoundingClientRect().toJSON();
    });
  }, text);
}

async function assertIntact(scope, text) {
  const boxes = await boxesOf(scope, text);
  const drawn = [...text].map((char, at) => ({ char, ...boxes[at] })).sort((a, b) => a.x - b.x);
  assert.equal(drawn.map(({ char }) => char).join(""), text);
}

/** The first text is drawn just to the right of the second, on its line. */
async function assertRightOf(scope, first, second) {
  const [one, [other]] = [(await boxesOf(scope, first))[0], await boxesOf(scope, second)];
  const gap = one.x - other.x;
  assert.ok(gap > 0 && gap < 120, `"${first}" is ${gap} px right of "${second}"`);
  assert.ok(Math.abs(one.y - other.y) < 14, `"${first}" is not on the line of "${second}"`);
}

const scrolls = (scope) => scope.evaluate((box) => box.scrollWidth > box.clientWidth);

/** Runs some checks at a desktop's width, then at a phone's. */
async function atBothWidths(page, check) {
  await page.locator(".sidebar a[href*='/']").first().click();
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await check(page.locator(".turn"), width);
    await assertFits(page);
  }
  await assertAccessible(page);
}

pageTest(
  "Japanese, Chinese and Korean read as written",
  { seed: addJapanese },
  ({ page }) =>
    atBothWidths(page, async (turn, width) => {
      await button(page, "Card").click();
      const bold = (scope) => turn.locator(`${scope} .prose strong`).allTextContents();
      assert.deepEqual(await bold(".card"), ["原因：", "「予約する」"]);
      assert.deepEqual(await bold(".questions"), ["「今すぐ」"]);

      await button(page, "Original").click();
      assert.deepEqual(
        await bold(".part"),
        ["原因：", "「予約する」", "「取消」", "注意：", "서버(운영)", "gone"],
      );
      const text = await turn.innerText();
      assert.doesNotMatch(text, /\*\*|~~/);
      assert.match(text, /I replaced each <br> tag, and the <hr\/> one\.\s+<div> tags are gone/);

      for (const start of ["予約画面", "時計のずれで予約"]) {
        const lines = new Set((await boxesOf(turn.locator("table"), start)).map(({ y }) => y));
        assert.equal(lines.size, 1, start);
      }
      const diagram = await boxesOf(
        turn.locator("pre"),
        "| browser  | --> |  server   | --> |  store  |",
      );
      assert.equal(new Set(diagram.map(({ y }) => y)).size, 1);
      assert.equal(await scrolls(turn.locator("pre")), width === 390);
      assert.equal(await scrolls(turn.locator(".scrolls")), width === 390);
    }),
);

pageTest(
  "Arabic and Hebrew run right to left",
  { seed: addArabic },
  ({ page }) =>
    atBothWidths(page, async (turn, width) => {
      if (width > 390) await assertRightOf(page.locator(".sidebar .summary"), "API", "الدفع");
      await button(page, "Card").click();
      await assertRightOf(turn.locator(".prompt"), "API", "لا");
      await assertIntact(turn.locator(".prompt"), "./src/api/");
      await assertRightOf(turn.locator(".tldr"), "API", "الدفع");
      await assertIntact(turn.locator(".card"), "--staging");
      await assertRightOf(turn.locator(".asked"), "☑", "SQLite");

      const questions = turn.locator(".questions");
      await assertRightOf(questions, "API", "هل");
      await assertRightOf(questions, "B", "ليس");
      await assertIntact(questions, "--prod");

      await button(page, "Original").click();
      const reply = turn.locator("[data-kind=answer]");
      const terms = ["--force", "./src/app/", "+966 50 123 4567", "--dry-run", "./docs/en/"];
      for (const term of [...terms, "+966 55 765 4321", "--verbose", "03-555 1234"]) {
        await assertIntact(reply, term);
      }
      await assertRightOf(reply.locator("p", { hasText: "للنشر" }), "API", "الجديدة");
      await assertRightOf(reply.locator("p", { hasText: "החדש" }), "API", "החדש");
      await assertRightOf(reply.locator("li"), "API", "تعمل");
      const directions = (selector) =>
        reply.locator(selector).evaluateAll((all) =>
          all.map((one) => getComputedStyle(one).direction)
        );
      assert.deepEqual(await directions("li, table"), ["rtl", "rtl", "rtl"]);
      assert.equal((await directions("p")).at(-1), "ltr");
    }),
);
