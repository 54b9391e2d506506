import assert from "node:assert/strict";
import { processReply } from "../../../src/card/process.ts";
import { viewTurns } from "../../../src/session/turns/view_records.ts";
import { carded } from "../../viewer/seed.ts";

const at = (minute) => new Date(minute * 60_000).toISOString();

function turn(minute, text, fields = {}) {
  const steps = text ? [{ kind: "text", text, line: 1 }] : [];
  const base = { id: `t${minute}`, line: 1, ts: at(minute), prompt: "Go", origin: "user" };
  return { ...base, steps, end: "completed", directed: true, ...fields };
}

function record(minute, reply, fields = {}) {
  const result = processReply(carded(reply, { tldr: `Stored ${minute}` }));
  return { id: `r${minute}`, ts: at(minute), turn: `hook${minute}`, ...result, ...fields };
}

const tldrs = (turns, records) => viewTurns(turns, records, {}).map(({ card }) => card?.tldr);

Deno.test("a record finds its turn by the reply's text, however it was spaced", () => {
  const turns = [turn(1, "One.\n\nMore."), turn(3, "Two.")];
  assert.deepEqual(tldrs(turns, [record(2, "One.More."), record(4, "Two.")]), [
    "Stored 2",
    "Stored 4",
  ]);
});

Deno.test("equal replies pair in order, and never with a record from before the turn", () => {
  const turns = [turn(1, "Done."), turn(3, "Done."), turn(5, "Done.")];
  assert.deepEqual(tldrs(turns, [record(2, "Done."), record(4, "Done.")]), [
    "Stored 2",
    "Stored 4",
    undefined,
  ]);
  assert.deepEqual(tldrs(turns, [record(2, "Done."), record(6, "Done.")]), [
    "Stored 2",
    undefined,
    "Stored 6",
  ]);
});

Deno.test("a reply that only ends like another does not take its card", () => {
  const turns = [turn(1, "The backup is not done."), turn(3, "done.")];
  const records = [record(2, "The backup is not done.")].map((one) => ({ ...one, turn: "t1" }));
  const undated = turns.map((one) => ({ ...one, ts: null }));
  assert.deepEqual(tldrs(undated, records), ["Stored 2", undefined]);
});

Deno.test("an equal id does not outweigh a different reply", () => {
  assert.deepEqual(tldrs([turn(3, "Two.")], [record(2, "One.", { turn: "t3" })]), [undefined]);
});

Deno.test("a record stored without its reply is found by its card or its id", () => {
  const turns = [turn(1, carded("One.", { tldr: "Stored 2" })), turn(3, "Two.")];
  const records = [record(2, ""), record(4, "", { turn: "t3", reason: "rewritten" })];
  const views = viewTurns(turns, records, {});
  assert.deepEqual(views.map((view) => [view.record, view.reason]), [
    ["r2", "marked"],
    ["r4", "rewritten"],
  ]);
});

Deno.test("a reply that the transcript lacks yet is shown from its record", () => {
  const [joined, ...rest] = viewTurns([turn(1, "", { end: "open" })], [record(2, "New.")], {});
  assert.deepEqual([joined.prompt, joined.blocks[0].text, joined.end], ["Go", "New.", "completed"]);
  assert.equal(rest.length, 0);
  assert.deepEqual(tldrs([turn(1, "Old.")], [record(4, "New.")]), [undefined, "Stored 4"]);
});

Deno.test("a reply that another hook sent the agent on from is not shown twice", () => {
  const running = turn(1, "Done.", { end: "open" });
  running.steps.push({ kind: "redrive", text: "Test it", ours: false });
  running.steps.push({ kind: "tool", name: "Bash", detail: "test", result: null });
  const views = viewTurns([running], [record(2, "Done.")], {});
  assert.deepEqual(views.map(({ blocks, end }) => [blocks.length, end]), [[2, "open"]]);
});
