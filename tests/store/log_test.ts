import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { DAY_MS } from "../../src/base/time.ts";
import { appendDecision } from "../../src/store/append.ts";
import { matchesFilter } from "../../src/store/filter.ts";
import { followRecords } from "../../src/store/follow.ts";
import { forgetSession } from "../../src/store/forget.ts";
import { decisionsFile, outputFile, outputFiles } from "../../src/store/layout.ts";
import { loggedSessions, sessionDecisions } from "../../src/store/log.ts";
import { prune } from "../../src/store/prune.ts";
import { readRecords } from "../../src/store/read.ts";
import { sortedRecords } from "../../src/store/select.ts";
import { readState, updateSession } from "../../src/store/sessions.ts";
import { newDecision } from "../../src/turn/records.ts";
import { tempHome } from "../support/home.ts";
import { jsonl } from "../support/transcripts.ts";

const STATE = ".local/state/plain-speak";
const key = (session) => ({ host: "codex", session });
const decision = (id, session, days = 2) =>
  newDecision({
    ...key(session),
    id,
    ts: new Date(Date.now() - days * DAY_MS).toISOString(),
    turn: "1",
    outcome: "applied",
    reason: "marked",
  });
const ids = (records) => Array.from(records, ({ id }) => id);

Deno.test("a log of any lines is queried, pruned and forgotten as if it were read whole", async () => {
  using home = tempHome();
  const record = fc.tuple(fc.nat(9), fc.constantFrom(0, 3000, 70_000), fc.constantFrom("e", "é"))
    .map(([id, size, letter]) =>
      JSON.stringify({ ...decision(`d${id}`, `s${id % 3}`, id + 1), error: letter.repeat(size) })
    );
  const line = fc.oneof(record, fc.constantFrom("", " ", '{"v":1,"id":"to', "7", '{"v":2}'));
  const saved = fc.record({
    lines: fc.array(line),
    bom: fc.constantFrom("", "\ufeff"),
    eol: fc.constantFrom("\n", "\r\n"),
    endsWhole: fc.boolean(),
    limit: fc.integer({ min: 1, max: 5 }),
  });
  const property = fc.asyncProperty(saved, async ({ lines, bom, eol, endsWhole, limit }) => {
    const text = bom + lines.join(eol) + (endsWhole ? eol : "");
    const path = home.write(`${STATE}/decisions.jsonl`, text);
    const whole = readRecords(path);
    const all = whole.records.sort((a, b) => a.ts.localeCompare(b.ts));
    const select = (query) => [...sortedRecords([path], { order: "oldest first", ...query })];
    let torn = 0;
    assert.deepEqual([select({ onDamagedLine: () => torn++ }), torn], [all, whole.torn]);
    assert.deepEqual(select({ limit }), all.slice(-limit));
    assert.deepEqual(select({ limit, order: "newest first" }), all.slice(-limit).reverse());
    const since = Date.now() - 4.5 * DAY_MS;
    assert.deepEqual(select({ since }), all.filter(({ ts }) => Date.parse(ts) >= since));
    const own = all.filter(({ session }) => session === "s1");
    assert.deepEqual(sessionDecisions(home.state, key("s1")).records, own);
    assert.equal(loggedSessions(home.state).length, new Set(all.map((d) => d.session)).size);

    await forgetSession(home.state, key("s1"));
    const others = all.filter(({ session }) => session !== "s1");
    assert.deepEqual(select({}), others);
    Deno.utimeSync(home.write(`${STATE}/pruned`, ""), 0, 0);
    await prune(home.state);
    assert.deepEqual(select({}), others);
    assert.equal(readRecords(path).torn, lines.filter((line) => line === '{"v":2}').length);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

Deno.test("the prune and forget ignore the index that 0.2.0 left, however damaged", async () => {
  using home = tempHome();
  const many = Array.from({ length: 8000 }, (_, n) => decision(`d${n}`, `s${n % 100}`));
  home.write(`${STATE}/decisions.jsonl`, jsonl([decision("old", "s0", 99), ...many]));
  const index = home.write(`${STATE}/decisions.index`, new Uint8Array(8001 * 32));
  await forgetSession(home.state, key("s1"));
  await prune(home.state);
  const expected = many.filter(({ session }) => session !== "s1");
  assert.deepEqual(readRecords(decisionsFile(home.state)).records, expected);
  assert.ok(!existsSync(index));
});

Deno.test("a log with a line too long to read is left whole", async () => {
  using home = tempHome();
  const path = home.write(`${STATE}/decisions.jsonl`, jsonl([decision("a", "s")]));
  Deno.truncateSync(path, 70 * 2 ** 20);
  await appendDecision(home.state, decision("old", "s", 99));
  const { size } = Deno.statSync(path);
  await assert.rejects(prune(home.state), /line over 64 MB/);
  assert.equal(Deno.statSync(path).size, size);
});

Deno.test("the newest replies are found behind a rewritten old one, and across a clock change", () => {
  using home = tempHome();
  const rewritten = { ...decision("old", "a", 50), rewrittenAt: new Date().toISOString() };
  const a = [decision("a1", "a", 1), decision("back", "a", 1.5), rewritten, decision("a2", "a", 0)];
  home.write(`${STATE}/output/codex/a.jsonl`, jsonl(a));
  home.write(`${STATE}/output/codex/b.jsonl`, jsonl([decision("b", "b", 1.1)]));
  const select = (query) =>
    ids(sortedRecords(outputFiles(home.state), { order: "oldest first", ...query }));
  assert.deepEqual(select({ since: Date.now() - 1.2 * DAY_MS }), ["b", "a1", "a2"]);
  assert.deepEqual(select({ limit: 2 }), ["a1", "a2"]);
});

Deno.test("a folder filter takes a name or a path, in either system's spelling", () => {
  const matches = (folder, cwd) => matchesFilter({ folders: [folder] }, { host: "codex", cwd });
  assert.ok(matches("Shop", "/srv/shop/src") && matches("/srv/shop/", "/srv/shop"));
  assert.ok(matches("c:/work", "C:\\Work\\shop") && matches("cafe\u0301", "/srv/café"));
  assert.ok(!matches("shop", "/srv/workshop") && !matches("/shop", "/srv/shop"));
  assert.ok(!matches("shop", null));
});

Deno.test("the prune keeps lines of an unknown version, and the order of writing", async () => {
  using home = tempHome();
  const kept = [decision("a", "s", 2), { v: 2, when: "long ago" }, decision("clock-back", "s", 3)];
  const text = `${jsonl([decision("old", "s", 99), ...kept])}{"v":1,"id":"torn\n`;
  const files = [`${STATE}/decisions.jsonl`, `${STATE}/output/codex/s.jsonl`];
  for (const file of files) home.write(file, text);
  await prune(home.state);
  for (const file of files) assert.equal(home.read(file), jsonl(kept));
});

Deno.test("a forgotten session stays switched off", async () => {
  using home = tempHome();
  await updateSession(home.state, key("s"), ({ state }) => {
    return {
      state: { ...state, switched: "off", prompts: 3 },
      pending: null,
      entries: [],
      verdict: {},
    };
  });
  await forgetSession(home.state, key("s"));
  assert.partialDeepStrictEqual(readState(home.state, key("s")), { switched: "off", prompts: 0 });
});

Deno.test("many files merge by time, even if one is pruned meanwhile, and are followed", async () => {
  using home = tempHome();
  const write = (session, records) =>
    home.write(`${STATE}/output/codex/${session}.jsonl`, jsonl(records));
  const [a1, b2, a3] = [decision("a1", "a", 3), decision("b2", "b", 4), decision("a3", "a", 1)];
  const z0 = decision("z0", "b", 5);
  write("a", [{ ...a1, outcome: "in_flight" }, a1, a3]);
  write("b", [z0, b2]);
  const files = () => outputFiles(home.state);
  const follower = followRecords(home.state, files);
  const next = async () => (await follower.next()).value;
  assert.deepEqual([await next(), await next()], [z0, b2]);
  Deno.renameSync(write("pruned", [a1, a3]), outputFile(home.state, key("a")));
  assert.deepEqual([await next(), await next()], [a1, a3]);
  write("c", [decision("c4", "c")]);
  assert.equal((await next()).id, "c4");
  await follower.return();
});
