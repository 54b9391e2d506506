import assert from "node:assert/strict";
import { findJargon } from "../../src/card/jargon.ts";
import { resultOf } from "./support.ts";

Deno.test("jargon stays as written, and is warned of", () => {
  for (
    const [response, found] of [
      ["- I ran `npm publish`.", ["`npm publish`"]],
      ["- I fixed src/tax.ts and (config.yaml).", ["src/tax.ts", "config.yaml"]],
      ["- Pushed feature/login as 7c41e9b.", ["feature/login", "7c41e9b"]],
      ["- Set MAX_RETRIES, used --force, in sendMail.", ["MAX_RETRIES", "--force", "sendMail"]],
      ["- See ~/notes and **/etc/hosts**.", ["~/notes", "/etc/hosts"]],
    ]
  ) {
    const { card, warnings, touches } = resultOf({ response });
    assert.deepEqual([card.response, warnings, touches], [response, ["jargon"], []]);
    assert.deepEqual(findJargon(response), found);
    assert.deepEqual(resultOf({ response }, { scrubJargon: false }).warnings, []);
  }
});

Deno.test("everyday words, figures and links are no jargon", () => {
  for (
    const response of [
      "- I upgraded React to 17.0.2.",
      "- Chat runs 24/7 on Node.js and/or an iPhone, for $24.99 since 12/31/2026.",
      "- See https://example.com/a_b/c.ts and [the page](https://example.com/x.json).",
      "- All 48 tests passed; 1234567 rows moved.",
    ]
  ) {
    const { card, warnings } = resultOf({ response });
    assert.deepEqual([card.response, warnings], [response, []]);
  }
});
