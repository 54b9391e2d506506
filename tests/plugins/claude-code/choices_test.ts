import assert from "node:assert/strict";
import { offersOf } from "../../../src/plugins/claude-code/choices.ts";

function offers(keys, text = "Yes", columns = 80) {
  return offersOf(keys.map((key) => ({ key, text, recommended: false })), columns)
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
