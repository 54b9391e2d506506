import assert from "node:assert/strict";
import { resultOf } from "./support.ts";

const GREEN = "## 🔨 🟢 Build Complete";
const PIPELINE = { devPipeline: true };

Deno.test("which headings announce a gate", () => {
  for (
    const [reply, gate] of [
      ["## ⚔ 🟢 Red Team Complete", { phase: "red-team", status: "green" }],
      ["## 🚀\ufe0f🟡 Ready, with a conflict", { phase: "merge", status: "yellow" }],
      ["## 🔨 🟢 Build Done", null],
      ["## 🔨 🔴 Building", null],
      ["## 🔍 🟢 Build Complete", null],
      [`#${GREEN}`, null],
      [`> ${GREEN}`, null],
    ]
  ) assert.deepEqual(resultOf({ reply }).gate, gate, reply);
});

Deno.test("a partial pair of glyphs is completed, and any other emoji stays", () => {
  for (const opening of ["", "🔨 ", "🟢 🔨 ", "🔨🟢"]) {
    assert.equal(resultOf({ reply: GREEN, tldr: `${opening}Built` }).card.tldr, "🔨 🟢 Built");
  }
  assert.equal(resultOf({ reply: GREEN, tldr: "🔴 Built" }).card.tldr, "🔨 🟢 🔴 Built");
  assert.equal(resultOf({ reply: GREEN, tldr: "🎉 Built" }).card.tldr, "🔨 🟢 🎉 Built");
});

Deno.test("only a routine approval is dropped at a gate that advances", () => {
  const stays = (stem) =>
    resultOf({ reply: GREEN, questions: `1. ${stem}` }, PIPELINE).card.questions.length === 1;
  for (
    const stem of ["OK to continue?", "Shall I proceed to the Elegance Pass?", "Approve the plan?"]
  ) {
    assert.ok(!stays(stem), stem);
  }
  for (
    const stem of [
      "Approve to proceed with the deploy?",
      "Proceed with SQLite?",
      "Proceed?\n   - A. Yes, push it",
    ]
  ) {
    assert.ok(stays(stem), stem);
  }
});

Deno.test("a green gate is a yellow one unless it advances by itself", () => {
  const parts = {
    reply: `${GREEN}\n\nShall I go on?\n\n[DEV-PIPELINE | x]`,
    action: "Answer questions",
  };
  const [waiting, advancing] = [resultOf(parts), resultOf(parts, PIPELINE)];
  assert.deepEqual([waiting.card.action.id, waiting.repair], [
    "answer-questions",
    "missing-questions",
  ]);
  assert.deepEqual([advancing.card.action, advancing.repair], [null, null]);
});
