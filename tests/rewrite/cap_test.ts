import assert from "node:assert/strict";
import { callUnderCap, readLedger } from "../../src/rewrite/cap.ts";
import { resolveEndpoint } from "../../src/rewrite/endpoint.ts";
import { posixTest } from "../support/systems.ts";
import { card, reply, says, setUp, silence } from "./support.ts";

const costing = (cost) => () => says(card(), { usage: { cost } });
const replies = ["a", "b", "c", "d"].map(reply);
const outcomes = (t) => t.decisions().map(({ outcome }) => outcome);

/** One call to the loopback model, which is taken for a remote one. */
function callRemote(t, settings) {
  const resolved = resolveEndpoint({ baseUrl: t.baseUrl, model: "main", ...settings }, t.home.env);
  return callUnderCap({ model: "main", messages: [{ role: "user", content: "Hello" }] }, {
    root: t.home.state,
    endpoint: { ...resolved, local: false },
    stop: new AbortController().signal,
  });
}

Deno.test("no call is made once the cap is reached, until the next day", async () => {
  await using t = setUp({ replies, script: costing(0.5), rewrite: { dailyCapUsd: 1 } });
  const { code, stderr } = await t.run("--all");
  assert.equal(code, 1);
  assert.match(stderr, /capped: the daily cap of \$1 is reached[^]*2 cards.*2 still missing/);
  assert.deepEqual(outcomes(t), ["applied", "applied", "capped"]);
  const yesterday = { ...readLedger(t.home.state), day: new Date(0).toDateString() };
  t.home.write(".local/state/plain-speak/rewrite-spend.json", yesterday);
  assert.equal((await t.run("--all")).code, 0);
  assert.equal(t.requests.length, 4);
});

Deno.test("a cascade stops at the cap, and its draft stands", async () => {
  await using t = setUp({ script: costing(2), rewrite: { pipeline: "cascade" } });
  await t.run();
  assert.deepEqual([t.requests.length, outcomes(t)], [2, ["applied"]]);
});

Deno.test("two runs at once share one cap", async () => {
  const slow = () => new Promise((resolve) => setTimeout(() => resolve(costing(1)()), 400));
  await using t = setUp({ replies, script: slow });
  const other = t.addSession("s2", replies);
  const runs = await Promise.all([t.run("--all"), t.home.cli(["rewrite", other, "--all"])]);
  assert.deepEqual(runs.map(({ code }) => code), [1, 1]);
  assert.deepEqual([t.requests.length, readLedger(t.home.state).usd], [3, 3]);
});

Deno.test("two runs at once on one file pay for each turn once", async () => {
  const slow = () => new Promise((resolve) => setTimeout(() => resolve(says(card())), 300));
  await using t = setUp({ replies, script: slow });
  await Promise.all([t.run("--all"), t.run("--all")]);
  assert.deepEqual([t.requests.length, t.records().length], [4, 4]);
});

posixTest(
  "uses Unix devices or signals",
  "a kill in mid-pipeline leaves the finished calls and the open one counted",
  async () => {
    await using t = setUp({
      rewrite: { pipeline: "cascade" },
      script: (_, n) => n < 2 ? costing(1)() : (child.kill("SIGKILL"), silence()),
    });
    const child = t.start();
    await child.status;
    assert.equal((await t.run()).code, 1);
    assert.deepEqual([t.requests.length, outcomes(t)], [3, ["capped"]]);
  },
);

Deno.test("a dry run counts, and forgetting its session gives nothing back", async () => {
  await using t = setUp({ script: costing(3) });
  assert.match((await t.run("--dry-run")).stdout, /## TLDR/);
  assert.deepEqual([t.decisions()[0].dryRun, t.records()], [true, []]);
  await t.home.cli(["forget", "s1"]);
  await t.run();
  assert.deepEqual([t.requests.length, outcomes(t)], [1, ["capped"]]);
});

Deno.test("the set price is used only when no cost is reported", async () => {
  const answers = [
    says("x"),
    costing(0.25)(),
    says("x", { usage: null }),
    new Response("", { status: 401 }),
  ];
  await using t = setUp({ script: (_, n) => answers[n] });
  const cost = async () =>
    (await callRemote(t, { usdPerMillionTokens: { in: 100, out: 1000 }, dailyCapUsd: 9 })).bill
      .costUsd;
  assert.deepEqual([await cost(), await cost()], [0.2, 0.25]);
  assert.ok(await cost() > 4, "without token counts, the most it could have cost");
  assert.equal(await cost(), 0);
});

Deno.test("a remote endpoint with no cost and no price is refused, and not called again", async () => {
  await using t = setUp();
  for (const { answer } of [await callRemote(t), await callRemote(t)]) {
    assert.match(answer.message, /reports no cost.*usdPerMillionTokens/);
  }
  assert.equal(t.requests.length, 1);
  assert.ok(readLedger(t.home.state).usd > 0);
  assert.equal((await callRemote(t, { usdPerMillionTokens: { in: 0, out: 0 } })).answer, card());
});

Deno.test("a remote endpoint that reports its cost needs no price", async () => {
  await using t = setUp({ script: costing(0) });
  assert.equal((await callRemote(t)).answer, card());
  assert.equal(readLedger(t.home.state).usd, 0);
});
