import assert from "node:assert/strict";
import { answerText, optionButtons } from "../../../src/plugins/claude-code/choices.ts";

function offers(keys, text = "Yes", columns = 80) {
  return optionButtons(keys.map((key) => ({ key, text, recommended: false })), columns)
    .map(({ label, hotkey }) => [label, hotkey]);
}

Deno.test("an option's key is its own letter, or else a letter by position; never a digit", () => {
  assert.deepEqual(offers(["C", "D"]), [["C. Yes", "c"], ["D. Yes", "d"]]);
  assert.deepEqual(offers(["1", "2"]), [["1. Yes (a)", "a"], ["2. Yes (b)", "b"]]);
  assert.deepEqual(offers(["أ", "O"]), [["أ. Yes (a)", "a"], ["O. Yes (b)", "b"]]);
});

Deno.test("a label is one plain line that fits", () => {
  assert.deepEqual(offers(["A"], "**Run** \x1b[8m`it`\n\nMore"), [["A. Run it", "a"]]);
  assert.deepEqual(offers(["A"], "word ".repeat(50), 20), [["A. word wor…", "a"]]);
});

Deno.test("the recommended option keeps its mark when its label is cut", () => {
  const [{ label }] = optionButtons(
    [{ key: "A", text: "word ".repeat(50), recommended: true }],
    34,
  );
  assert.equal(label, "A. word wor… (recommended)");
});

Deno.test("the agent is told which questions were left unanswered", () => {
  const options = [{ key: "A", text: "Yes", recommended: false }];
  const questions = ["Send?", "Pay?", "Why?"].map((text, at) => ({
    number: at + 1,
    text,
    options,
  }));
  assert.equal(
    answerText(questions, new Map([[0, null], [1, 0]])),
    "Question 2: Pay?\nAnswer (option A): Yes\n\n" +
      "Question 1: Send?\nNot answered.\n\nQuestion 3: Why?\nNot answered.",
  );
});
