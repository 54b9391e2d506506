import assert from "node:assert/strict";
import { Seen } from "../../src/base/seen.ts";

Deno.test("each text is new once, however the table grows", () => {
  const seen = new Seen();
  const keys = Array.from({ length: 50_000 }, (_, n) => `turn ${n}`);
  assert.ok(keys.every((key) => seen.add(key)));
  assert.ok(keys.every((key) => !seen.add(key)));
});
