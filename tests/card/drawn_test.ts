// Every line of a card is drawn under its own number, or a repair is due. The page has its own
// test, in a browser.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { processReply } from "../../src/card/process.ts";
import { drawBatch } from "../../src/display/screen.ts";
import { sessionText } from "../../src/render/session_text.ts";
import { viewRecord } from "../../src/session/turns/view_records.ts";
import { assertDrawn, writtenCards } from "../support/cards.ts";

const RUNS = Number(Deno.env.get("CARD_RUNS") ?? 200);

function isDrawn(name, draw) {
  Deno.test(`every line of a card is drawn ${name}`, async () => {
    let drawn = 0;
    const property = fc.asyncProperty(writtenCards, async (card) => {
      const result = processReply(card.text);
      if (result.repair) return;
      drawn++;
      assertDrawn(card, await draw(card.text, result));
    });
    await fc.assert(property, { seed: 11, numRuns: RUNS });
    assert.ok(drawn > RUNS / 2, "most cards need no repair");
  });
}

const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? "";

/** Reads the questions as a markdown renderer shows them, which counts a list for itself. */
function renderedQuestions(blocks) {
  const questions = [];
  const add = (block) => {
    questions.at(-1).text += textOf(block);
    if (block.type === "list" && !block.ordered) {
      questions.at(-1).options.push(...block.children.map(textOf));
    }
  };
  const open = (number) => questions.push({ number, text: "", options: [] });
  const isListed = blocks[0]?.type === "list";
  for (const block of blocks) {
    if (isListed) {
      block.children.forEach((item, index) => {
        open(block.start + index);
        item.children.forEach(add);
      });
      continue;
    }
    if (block.children?.[0].type === "strong") open(parseInt(textOf(block)));
    add(block);
  }
  return questions;
}

isDrawn("in the agent's terminal", async (text) => {
  const batch = { before: "", delta: text, final: true, display: "both" };
  const { children } = fromMarkdown(await drawBatch(batch, () => ({ emojis: true })));
  const title = children.findLastIndex((block) => textOf(block) === "Questions:");
  const questions = title < 0 ? [] : renderedQuestions(children.slice(title + 1));
  return { all: children.map(textOf).join("\n"), questions };
});

isDrawn("by `show`", (_text, result) => {
  const ts = new Date(0).toISOString();
  const session = { host: "codex", session: "s", cwd: null, ts };
  const view = { ...session, row: session, turns: [viewRecord({ ...session, ...result }, {})] };
  const all = sessionText(view, { screen: { width: 200, colour: false }, now: 0, emojis: true });
  const asked = all.replace(/[\u200e\u200f\u2066-\u2069]/g, "").split(/^Questions\n/m)[1] ?? "";
  const questions = asked.split(/^(?= {2}\d+\. )/m).map((text) => ({
    number: parseInt(text),
    text,
    options: text.split(/^(?= {5}\S\. W\d+z)/m).slice(1)
      // An option's further lines are set in under its words.
      .map((option) => option.split(/\n {5}(?=\S)/)[0]),
  }));
  return { all, questions };
});

Deno.test("no pattern of the card rules needs more than two lines", () => {
  const folder = new URL("../../src/card/", import.meta.url);
  for (const { name } of Deno.readDirSync(folder)) {
    const lines = Deno.readTextFileSync(new URL(name, folder)).split("\n");
    assert.deepEqual(lines.filter((line) => line.length > 130), [], name);
  }
});
