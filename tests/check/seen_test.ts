import assert from "node:assert/strict";
import { Seen } from "../../src/check/seen.ts";
import { fingerprint } from "../../src/base/fingerprint.ts";

Deno.test("each fingerprint is new once, however the table grows", () => {
  const seen = new Seen();
  const keys = Array.from({ length: 50_000 }, (_, n) => fingerprint(`turn ${n}`));
  assert.ok(keys.every((key) => seen.add(key)));
  assert.ok(keys.every((key) => !seen.add(key)));
});
