import assert from "node:assert/strict";
import { withInput } from "../../src/alerts/attention.ts";

Deno.test("a terminal's reply to a poll each minute is not the user's input", () => {
  const lastKey = (...seconds) =>
    seconds.reduce((known, at) => withInput(known, at * 1000), undefined).user / 1000;
  assert.equal(lastKey(0, 20, 20, 80, 80, 141), 20);
  assert.equal(lastKey(0, 60, 120, 135), 135);
});
