import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { schemaFiles } from "../../scripts/schemas.ts";
import { processReply } from "../../src/card/process.ts";
import { appendDecision, appendOutput } from "../../src/store/append.ts";
import { followRecords } from "../../src/store/follow.ts";
import { forgetSession } from "../../src/store/forget.ts";
import { decisionsFile, outputFile, prunedFile, safeName } from "../../src/store/layout.ts";
import { prune } from "../../src/store/prune.ts";
import { readLastRecord, readRecords } from "../../src/store/read.ts";
import { newDecision } from "../../src/turn/records.ts";
import { ROOT, tempHome } from "../support/home.ts";
import { WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

const KEY = { host: "codex", session: "s" };
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const decision = (id, more) =>
  newDecision({
    ...KEY,
    id,
    ts: daysAgo(0),
    turn: "1",
    outcome: "applied",
    reason: "marked",
    ...more,
  });
const output = (id, more) => ({
  v: 1,
  ...KEY,
  id,
  ts: daysAgo(0),
  ...processReply(WITH_CARD),
  ...more,
});
const ids = (root) => readRecords(decisionsFile(root)).records.map(({ id }) => id);

Deno.test("the published schemas are those of the code", () => {
  for (const [name, text] of Object.entries(schemaFiles())) {
    assert.equal(Deno.readTextFileSync(`${ROOT}/schemas/${name}`), text, "run: deno task schemas");
  }
});

posixTest(
  "uses Unix permissions",
  "a later line supersedes, and a torn one takes no other with it",
  async () => {
    using home = tempHome();
    const file = decisionsFile(home.state);
    await appendDecision(home.state, decision("a", { outcome: "in_flight" }));
    Deno.writeTextFileSync(file, '{"v":1,"id":"to', { append: true });
    assert.partialDeepStrictEqual(readLastRecord(file), { record: { id: "a" }, torn: 1 });
    await appendDecision(home.state, decision("a"));
    const { records, torn } = readRecords(file);
    assert.deepEqual([records.map(({ outcome }) => outcome), torn], [["applied"], 1]);
    assert.deepEqual([Deno.statSync(file).mode & 0o777, Deno.statSync(home.state).mode & 0o777], [
      0o600,
      0o700,
    ]);
  },
);

Deno.test("output is free of controls, and holds what the setting allows", async () => {
  using home = tempHome();
  const last = () => readLastRecord(outputFile(home.state, KEY)).record;
  await appendOutput(home.state, output("a"), "off");
  assert.equal(last(), null);
  await appendOutput(
    home.state,
    output("a", { reply: `\x1b]0;x\x07\x1b[31mred\x00${"!".repeat(99_999)}` }),
    "full",
  );
  assert.match(last().reply, /^red!{99999}$/);
  await appendOutput(home.state, output("b", { repairReply: "Here." }), "card");
  assert.deepEqual([last().reply, last().repairReply, last().card.action.id], [
    "",
    undefined,
    "commit",
  ]);
});

Deno.test("any session id gives a file name of its own, inside the folder", () => {
  const names = [
    "../../x",
    "..",
    "/etc/passwd",
    "a/b",
    "a_b",
    "a\\b",
    "-",
    "",
    "é".repeat(400),
    "x".repeat(400),
  ].map(safeName);
  assert.equal(new Set(names).size, names.length);
  for (const name of names) assert.match(name, /^[\w~]{1,120}$/);
});

Deno.test("the prune drops the old, old dry runs and all past 1,000 a session, once a day", async () => {
  using home = tempHome();
  const many = Array.from({ length: 1005 }, (_, n) => decision(`n${n}`, { session: "long" }));
  const lines = [
    decision("old", { ts: daysAgo(91) }),
    decision("young", { ts: daysAgo(89) }),
    decision("dry-old", { ts: daysAgo(8), dryRun: true }),
    decision("dry-young", { ts: daysAgo(6), dryRun: true }),
    ...many,
  ];
  home.write(
    ".local/state/plain-speak/decisions.jsonl",
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  await appendOutput(home.state, output("old", { ts: daysAgo(91) }), "full");
  const paid = output("paid", { session: "p", ts: daysAgo(200), rewrittenAt: daysAgo(1) });
  await appendOutput(home.state, paid, "full");
  await prune(home.state);
  assert.ok(existsSync(outputFile(home.state, paid)));
  assert.deepEqual(ids(home.state), ["young", "dry-young", ...many.slice(5).map(({ id }) => id)]);
  assert.ok(!existsSync(outputFile(home.state, KEY)));

  await appendDecision(home.state, decision("old", { ts: daysAgo(91) }));
  await prune(home.state);
  assert.ok(ids(home.state).includes("old"));
  Deno.utimeSync(prunedFile(home.state), new Date(daysAgo(2)), new Date(daysAgo(2)));
  await prune(home.state);
  assert.ok(!ids(home.state).includes("old"));
});

Deno.test("a follower sees each line once, across a rewrite of the file", async () => {
  using home = tempHome();
  await appendDecision(home.state, decision("a", { outcome: "in_flight" }));
  await appendDecision(home.state, decision("a"));
  await appendDecision(home.state, decision("b", { session: "other" }));
  const files = () => [decisionsFile(home.state)];
  const follower = followRecords(home.state, files);
  const next = () => follower.next().then(({ value }) => `${value.id} ${value.outcome}`);
  assert.deepEqual([await next(), await next()], ["a applied", "b applied"]);
  const third = next();
  await forgetSession(home.state, { ...KEY, session: "other" });
  await appendDecision(home.state, decision("c"));
  assert.equal(await third, "c applied");
  assert.deepEqual(ids(home.state), ["a", "c"]);
  await follower.return();
});
