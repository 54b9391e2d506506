import assert from "node:assert/strict";
import { findFinal } from "../../src/transcript/final.ts";
import { judgeTurn } from "../../src/turn/judge.ts";
import { CARD, LONG } from "../support/transcripts.ts";

const TO_DO = CARD.replace("Archive", "Commit locally");
const TOOL = { kind: "tool" };
const OURS = { kind: "redrive", ours: true };
const OTHER = { kind: "redrive", ours: false };
const turnOf = (steps, fields) => ({
  steps: steps.map((step, n) =>
    typeof step === "string" ? { kind: "text", text: step, line: n + 1 } : step
  ),
  end: "completed",
  directed: false,
  ...fields,
});

const CASES = [
  ["narration is no reply", ["Looking.", TOOL, LONG], {}, ["no-card", 2, []]],
  ["a turn that ends on a tool call has none", ["Looking.", TOOL], {}, null],
  ["a card before a last call stands", [CARD, TOOL], {}, ["marked", 0, []]],
  ["any text replaces a card that needs nobody", [CARD, TOOL, "Saved."], {}, ["short", 2, []]],
  ["a card that needs the user outlasts a short line", [TO_DO, TOOL, "Saved."], {}, ["marked", 0, [
    2,
  ]]],
  ["but not a reply", [TO_DO, TOOL, LONG.repeat(3)], {}, ["no-card", 2, []]],
  ["nor once the user has spoken", [TO_DO, TOOL, { kind: "steer" }, "OK."], {}, ["short", 3, []]],
  ["nor while the call runs", [CARD, TOOL], { end: "open" }, null],
  ["interrupted text is none", [LONG], { end: "interrupted" }, null],
  ["a card joins its reply", [LONG, OURS, CARD], {}, ["repaired", 0, [1, 2]]],
  ["a card joins whoever asked", [LONG, OTHER, CARD], {}, ["repaired", 0, [1, 2]]],
  ["the skip line declines", [LONG, OURS, "[[PLAIN_SPEAK_SKIP]]"], {}, ["declined", 0, [1, 2]]],
  ["a useless answer leaves the reply", [LONG, OURS, "Sorry."], {}, ["no-card", 0, [1, 2]]],
  ["so does one to an unrecorded request", [LONG, OTHER, "Sorry."], { directed: true }, [
    "no-card",
    0,
    [1, 2],
  ]],
  ["another hook's answer is never hidden", [LONG, OTHER, "Tests pass."], {}, ["short", 2, []]],
  ["an answer with a tool call is new", [LONG, OURS, TOOL, `Done.\n\n${CARD}`], {}, ["marked", 3, [
    1,
  ]]],
  ["half an answer is not joined", [LONG, OURS, CARD], { end: "interrupted" }, ["no-card", 0, [1]]],
];

for (const [name, steps, fields, expected] of CASES) {
  Deno.test(`judgeTurn: ${name}`, () => {
    const judged = judgeTurn(turnOf(steps, fields));
    assert.deepEqual(judged && [judged.result.reason, judged.step, judged.repairSteps], expected);
  });
}

Deno.test("judgeTurn: background work turns Archive into Wait", () => {
  assert.equal(judgeTurn(turnOf([CARD], { background: true })).result.card.action.id, "wait");
});

Deno.test("findFinal tells the reply from the answer to our request", () => {
  const final = (...steps) => Object.values(findFinal(turnOf(steps)));
  assert.deepEqual(final("a", TOOL, "b"), [2, null, null, false]);
  assert.deepEqual(final("a", OURS), [0, 1, null, false]);
  assert.deepEqual(final("a", OURS, TOOL, "b"), [0, 1, 3, true]);
  assert.deepEqual(final("a", OURS, "b", OTHER, "c"), [4, null, null, false]);
});
