import assert from "node:assert/strict";
import * as fc from "fast-check";
import { processReply } from "../../src/card/process.ts";
import { assertDrawn, writtenCards } from "../support/cards.ts";
import { addReply } from "../viewer/seed.ts";
import { pageTest } from "./page/browser.ts";

const CARDS = (await fc.sample(writtenCards, { seed: 11, numRuns: 60 }))
  .filter(({ text }) => !processReply(text).repair);

async function seed(home) {
  for (const [index, { text }] of CARDS.entries()) {
    await addReply(home, { session: `card${index}`, text });
  }
}

function readSheet(sheet) {
  const questions = [...sheet.querySelectorAll(".questions > ol > li")].map((item) => ({
    number: item.value,
    text: item.innerText,
    options: [...item.querySelectorAll(".option")].map((option) => option.innerText),
  }));
  const parts = [...sheet.querySelectorAll(".card, .questions > ol")];
  return { all: parts.map((part) => part.innerText).join("\n"), questions };
}

pageTest("every line of a card is on the page, under its own number", { seed }, async (test) => {
  const { page, view } = test;
  assert.ok(CARDS.length > 30);
  for (const [index, card] of CARDS.entries()) {
    await page.goto(`${view.url.split("#")[0]}#claude-code/card${index}`);
    await page.locator(".session-head").getByText(new RegExp(`/card${index}$`)).waitFor();
    await page.locator(".sheet").waitFor();
    assertDrawn(card, await page.locator(".sheet").evaluate(readSheet));
  }
});
