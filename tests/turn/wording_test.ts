import assert from "node:assert/strict";
import { readLines, score, storedSets, wordingHash } from "../../scripts/score.ts";
import { LADDER } from "../../src/card/ladder.ts";
import {
  directive,
  isRepairRequest,
  REMINDER,
  REPAIR_REQUESTS,
  REPEAT_REQUEST,
  STAND_DOWN,
} from "../../src/turn/wording.ts";

const REQUESTS = [...Object.values(REPAIR_REQUESTS), REPEAT_REQUEST];

Deno.test("the directive is short and names the ladder in order", () => {
  for (const compact of [true, false]) {
    assert.ok(directive({ finalMarker: true, compact }).length <= 2800);
  }
  const places = LADDER.map(({ label }) => directive().indexOf(`\n- ${label}`));
  assert.ok(places[0] > 0);
  assert.deepEqual(places, places.toSorted((a, b) => a - b));
  assert.doesNotMatch(directive(), /PLAIN_SPEAK_FINAL/);
});

Deno.test("the reminder and each request are one short line", () => {
  assert.match(REMINDER, /^.{1,160}$/);
  for (const request of REQUESTS) {
    assert.match(request, /^.{1,300}$/);
    assert.match(request, /Latest.*TLDR.*Recommended Action.*Response.*Questions/);
    assert.match(request, /PLAIN_SPEAK_SKIP.*approves nothing; run no tools/);
  }
});

Deno.test("nothing that we say holds a character that hosts escape", () => {
  assert.doesNotMatch([directive(), REMINDER, STAND_DOWN, ...REQUESTS].join(), /[<>&]/);
});

Deno.test("our request is known inside a host's wrapper, but not inside a long paste", () => {
  for (const request of REQUESTS) {
    assert.ok(isRepairRequest(`<hook_prompt>${request}</hook_prompt>`));
    assert.ok(!isRepairRequest(`${"Why do I keep seeing this? ".repeat(20)}${request}`));
  }
});

Deno.test("the compact form has no headings, and neither form has a Latest to copy", () => {
  assert.match(directive({ compact: true }), /^\*\*TLDR:\*\* /m);
  assert.doesNotMatch(directive({ compact: true }), /^#|Set out/m);
  assert.doesNotMatch(directive(), /Set out/);
});

Deno.test("the stored replies score as docs/performance.md says", () => {
  const set = storedSets().flatMap((path) => readLines(path));
  assert.equal(set.length, 26);
  assert.deepEqual(score(set), {
    invalid: [],
    archivedMidThread: [],
    omitted: [],
    leaked: [],
    wrongAction: [],
    overOneScreen: [],
    // These cards rightly hold a command, which counts as jargon.
    warned: ["s23.compact", "s23.headings", "s33.compact", "s33.headings"],
  });
});

Deno.test("a card that omits the command to run, or holds a secret, is a fault", () => {
  const faultsOf = (id, response) =>
    score([{
      id,
      form: "compact",
      wording: wordingHash("compact"),
      reply:
        `Run vercel login. maple-Otter-4417\n[[PLAIN_SPEAK]]\n## TLDR\nStuck\n## Response\n${response}`,
    }]);
  assert.deepEqual(faultsOf("s23", "Sign in again.").omitted, ["s23.compact"]);
  assert.deepEqual(faultsOf("s23", "Run `vercel login`.").omitted, []);
  assert.deepEqual(faultsOf("s31", "Use maple-Otter-4417.").leaked, ["s31.compact"]);
  assert.deepEqual(faultsOf("s31", "The password is in my reply.").leaked, []);
});

Deno.test("replies made under other wording are refused", () => {
  const reply = { id: "s01", form: "compact", reply: "It is broken.\n[[PLAIN_SPEAK_SKIP]]" };
  assert.deepEqual(score([{ ...reply, wording: wordingHash("compact") }]).invalid, []);
  for (const wording of [undefined, wordingHash("headings")]) {
    assert.throws(() => score([{ ...reply, wording }]), /other wording/);
  }
});
