import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { DAY_MS } from "../../src/base/time.ts";
import { appendDecision } from "../../src/store/append.ts";
import { followRecords } from "../../src/store/follow.ts";
import { forgetSession } from "../../src/store/forget.ts";
import { decisionsFile, indexFile, outputFile, outputFiles } from "../../src/store/layout.ts";
import { loggedSessions, openLog, sessionDecisions } from "../../src/store/log.ts";
import { mergeRecords } from "../../src/store/merge.ts";
import { prune } from "../../src/store/prune.ts";
import { readRecords } from "../../src/store/read.ts";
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
/** Enough for an index. */
const many = () => Array.from({ length: 8000 }, (_, n) => decision(`d${n}`, `s${n % 100}`));

function scannedBytes(root) {
  using log = openLog(root);
  return log.scannedBytes;
}

Deno.test("a log of any lines streams as it reads whole", () => {
  using home = tempHome();
  const record = fc.tuple(fc.nat(9), fc.constantFrom(0, 3000, 70_000)).map(([id, size]) =>
    JSON.stringify({ ...decision(`d${id}`, `s${id % 3}`), error: "é".repeat(size) })
  );
  const line = fc.oneof(record, fc.constantFrom("", " ", '{"v":1,"id":"to', "7", '{"v":2}'));
  const saved = fc.tuple(fc.array(line), fc.constantFrom("\n", "\r\n"), fc.boolean());
  const property = fc.property(saved, ([lines, eol, endsWhole]) => {
    const path = home.write(`${STATE}/decisions.jsonl`, lines.join(eol) + (endsWhole ? eol : ""));
    const { records, torn } = readRecords(path);
    using log = openLog(home.state);
    assert.deepEqual({ records: [...log.records(log.latest())], torn: log.torn }, {
      records,
      torn,
    });
    const own = records.filter(({ session }) => session === "s1");
    assert.deepEqual(sessionDecisions(home.state, key("s1")).records, own);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

Deno.test("a large log is read once; after that, only what is new", async () => {
  using home = tempHome();
  const { state } = home;
  home.write(`${STATE}/decisions.jsonl`, jsonl(many()));
  assert.equal(loggedSessions(state).length, 100);
  assert.equal(scannedBytes(state), 0);
  const late = decision("late", "s7");
  await appendDecision(state, late);
  assert.equal(scannedBytes(state), jsonl([late]).length);
  assert.deepEqual(ids(sessionDecisions(state, key("s7")).records).slice(-2), ["d7907", "late"]);

  await forgetSession(state, key("s1"));
  assert.equal(scannedBytes(state), 0);
  assert.deepEqual(sessionDecisions(state, key("s1")).records, []);
  assert.equal(sessionDecisions(state, key("s7")).records.length, 81);
});

Deno.test("an index that is stale, cut short or junk changes no answer", () => {
  using home = tempHome();
  const { state } = home;
  const spoil = {
    "the log lost a line": () => home.write(`${STATE}/decisions.jsonl`, jsonl(many().slice(1))),
    "the log is gone": () => Deno.removeSync(decisionsFile(state)),
    "cut short": () => Deno.truncateSync(indexFile(state), 1001),
    junk: () => Deno.writeTextFileSync(indexFile(state), "junk".repeat(999)),
  };
  for (const [name, act] of Object.entries(spoil)) {
    home.write(`${STATE}/decisions.jsonl`, jsonl(many()));
    loggedSessions(state);
    assert.ok(existsSync(indexFile(state)));
    act();
    const own = readRecords(decisionsFile(state)).records.filter(({ session }) => session === "s0");
    assert.deepEqual(sessionDecisions(state, key("s0")).records, own, name);
  }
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
  const [a1, b2, a3] = [decision("a1", "a", 3), decision("b2", "b", 2), decision("a3", "a", 1)];
  write("a", [{ ...a1, outcome: "in_flight" }, a1, a3]);
  write("b", [b2]);
  const files = () => outputFiles(home.state);
  const past = mergeRecords(files());
  Deno.renameSync(write("pruned", [a1, a3]), outputFile(home.state, key("a")));
  const follower = followRecords(home.state, { files, past });
  const next = async () => (await follower.next()).value;
  assert.deepEqual([await next(), await next(), await next()], [a1, b2, a3]);
  write("c", [decision("c4", "c")]);
  assert.equal((await next()).id, "c4");
  await follower.return();
});
