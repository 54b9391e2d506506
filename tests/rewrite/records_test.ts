import assert from "node:assert/strict";
import { processReply } from "../../src/card/process.ts";
import { appendDecision, appendOutput } from "../../src/store/append.ts";
import { readLastRecord } from "../../src/store/read.ts";
import { newDecision } from "../../src/turn/records.ts";
import { statsOf } from "../../src/turn/stats.ts";
import { posixTest } from "../support/systems.ts";
import { card, reply, says, setUp, silence, timeOf } from "./support.ts";

const replies = ["a", "b", "c"].map(reply);
const lastLine = (t) => readLastRecord(t.output).record;

/** What a hook leaves behind on a host that names no turns. */
async function hookRecord(t, { turn, text, output = "full", ...more }) {
  const head = {
    id: `hook${turn}`,
    ts: timeOf(turn, 30),
    host: "claude-code",
    session: "s1",
    turn: `#${turn}`,
  };
  const record = {
    v: 1,
    ...head,
    cwd: null,
    transcript: null,
    pending: false,
    ...processReply(text),
    ...more,
  };
  await appendOutput(t.home.state, record, output);
  await appendDecision(
    t.home.state,
    newDecision({ ...head, outcome: record.outcome, reason: record.reason }),
  );
}

Deno.test("--all dates each card by its turn, and leaves cards, gates and exempt replies", async () => {
  const spared = [
    `${reply("b")}\n\n${card()}`,
    `## 🔨 🟢 Build Complete\n\n${reply("c")}`,
    `${reply("d")}\n\n[[PLAIN_SPEAK_SKIP]]`,
    "Done.",
  ];
  await using t = setUp({ replies: [reply("a"), ...spared, reply("a")] });
  assert.equal((await t.run("--all")).code, 0);
  assert.equal(t.requests.length, 2);
  assert.deepEqual(t.records().map(({ ts }) => ts), [timeOf(0), timeOf(5)]);
});

for (const output of ["full", "card"]) {
  Deno.test(`output ${output}: the hook's record is superseded, and the newest stays last`, async () => {
    await using t = setUp({ replies, settings: { output } });
    await hookRecord(t, { turn: 1, text: replies[1], output });
    // The transcript never got this card, but the record did.
    await hookRecord(t, { turn: 2, text: `${replies[2]}\n\n${card()}`, output });
    const stats = statsOf(t.decisions());
    await t.run("--all");
    assert.equal(t.requests.length, 2);
    assert.deepEqual(t.records().map(({ ts, reason }) => [ts, reason]), [
      [timeOf(0), "rewritten"],
      [timeOf(1, 30), "rewritten"],
      [timeOf(2, 30), "marked"],
    ]);
    assert.deepEqual([t.records()[1].id, lastLine(t).id], ["hook1", "hook2"]);
    assert.deepEqual(statsOf(t.decisions()), stats);
  });
}

Deno.test("an old card does not pass for the latest when the last turn needs none", async () => {
  await using t = setUp({ replies: [reply("a"), "Done."] });
  await t.run("--all");
  assert.deepEqual([lastLine(t).reply, lastLine(t).card], ["Done.", null]);
});

Deno.test("a reply whose repair is still in flight is left to the agent", async () => {
  await using t = setUp();
  await hookRecord(t, { turn: 0, text: reply("one"), pending: true, ts: new Date().toISOString() });
  assert.match((await t.run()).stderr, /waiting for the agent's own card/);
  assert.equal(t.requests.length, 0);
});

for (const output of ["full", "card", "off"]) {
  Deno.test(`output ${output}: --all goes on after a kill without paying twice`, async () => {
    await using t = setUp({
      replies,
      settings: { output },
      script: (_, n) => n === 1 ? (child.kill("SIGKILL"), silence()) : says(card()),
    });
    const child = t.start("--all");
    await child.status;
    assert.equal((await t.run("--all")).stdout.match(/## TLDR/g).length, 2);
    assert.match((await t.run("--all")).stderr, /No turn lacks a card/);
    assert.equal(t.requests.length, 4);
    const stored = { full: replies, card: ["", "", ""], off: [] }[output];
    assert.deepEqual(t.records().map(({ reply }) => reply), stored);
  });
}

posixTest(
  "uses Unix devices or signals",
  "the newest record is last even after a kill",
  async () => {
    await using t = setUp({
      replies,
      script: (_, n) => n ? (child.kill("SIGKILL"), silence()) : says(card()),
    });
    await hookRecord(t, { turn: 2, text: replies[2] });
    const child = t.start("--all");
    await child.status;
    assert.deepEqual([t.records().length, lastLine(t).id], [2, "hook2"]);
  },
);

posixTest("uses Unix devices or signals", "Ctrl+C keeps the draft that was paid for", async () => {
  await using t = setUp({
    replies,
    rewrite: { pipeline: "cascade" },
    script: (_, n) => n ? (child.kill("SIGINT"), silence()) : says(card()),
  });
  const child = t.start("--all");
  assert.equal((await child.status).code, 1);
  assert.deepEqual(t.decisions().map(({ outcome }) => outcome), ["applied", "cancelled"]);
  assert.deepEqual([t.requests.length, t.records()[0].reason], [2, "rewritten"]);
});

Deno.test("a card that was only printed is written again once cards are stored", async () => {
  await using t = setUp({ settings: { output: "off" } });
  await t.run("--dry-run");
  assert.match((await t.run()).stderr, /printed and not stored/);
  t.configure({ output: "full" });
  await t.run();
  assert.deepEqual([t.requests.length, t.records().length], [3, 1]);
});

Deno.test("the session's project limits what is stored, wherever the command is run", async () => {
  await using t = setUp();
  t.home.write("project/.plain-speak.json", { output: "card" });
  await t.home.cli(["rewrite", t.file], { cwd: t.home.dir });
  assert.deepEqual(t.records().map(({ reply, reason }) => [reply, reason]), [["", "rewritten"]]);
});

Deno.test("turns with no times keep their order", async () => {
  await using t = setUp();
  const rows = [reply("a"), reply("b"), reply("a")].flatMap((text, n) =>
    [["user", `Prompt ${n}`], ["assistant", text]].map(([role, text]) =>
      JSON.stringify({ role, message: { content: [{ type: "text", text }] } })
    )
  );
  const file = t.home.write("c1.jsonl", `${rows.join("\n")}\n`);
  await t.home.cli(["rewrite", file]);
  await t.home.cli(["rewrite", file, "--all"]);
  const records = t.home.read(".local/state/plain-speak/output/cursor/c1.jsonl").trim().split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(records.map(({ reply }) => reply[6]), ["a", "b", "a"]);
  assert.ok(records[0].ts < records[1].ts && records[1].ts < records[2].ts);
  assert.equal(t.requests.length, 3);
});
