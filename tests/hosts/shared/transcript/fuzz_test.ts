import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { readRecentTurns, UnreadableError } from "../../../../src/hosts/read.ts";
import { judgeTurn } from "../../../../src/turn/judge.ts";
import { tempHome } from "../../../support/home.ts";
import {
  claudeRows,
  fixtureNames,
  FIXTURES,
  jsonl,
  readTurns,
} from "../../../support/transcripts.ts";

const RUNS = { seed: 1, numRuns: 25 };
const view = (bytes) => Buffer.from(bytes).toString("latin1");
const ODD = [null, true, -1, 1e308, "", "x", "__proto__", [], [null], [[]], {}, { toString: 0 }, [{
  text: 1,
}]];

function rowsOf(name) {
  const text = Deno.readTextFileSync(`${FIXTURES}/${name}`);
  return (name.endsWith(".json") ? [text] : text.trim().split("\n")).map((row) => JSON.parse(row));
}

/** Every place in a value, as its holder and key. */
function slots(value) {
  if (value === null || typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])]);
}

/** What an audit makes of a file. Only a named cause may stop it. */
async function audit(path, options) {
  let badLines = 0;
  try {
    const turns = await readTurns(path, { ...options, onBadLines: (count) => badLines = count });
    for (const { id, prompt, steps } of turns) {
      const texts = steps.flatMap((step) => [step.text, step.name, step.detail, step.summary]);
      assert.ok(
        [id, prompt, ...texts].every((text) => text === undefined || typeof text === "string"),
      );
    }
    const judged = turns.map((turn) => {
      const { result, line, asked } = judgeTurn(turn) ?? {};
      return [turn.id, turn.end, turn.directed, turn.background, result, line, asked];
    });
    return { judged, badLines };
  } catch (error) {
    // A fault in a reader would come out as a failure to read.
    assert.ok(error instanceof UnreadableError && error.kind !== "access", error.stack);
    return error.message;
  }
}

Deno.test("no field of any type crashes a reader, and a lean reading judges alike", async () => {
  using home = tempHome();
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD)), {
    maxLength: 60,
    size: "max",
  });
  for (const name of fixtureNames()) {
    await fc.assert(
      fc.asyncProperty(edits, async (edits) => {
        const rows = rowsOf(name);
        const places = slots(rows);
        for (const [at, value] of edits) {
          const [holder, key] = places[at % places.length];
          holder[key] = value;
        }
        const path = home.write("fuzzed", jsonl(rows));
        assert.deepEqual(await audit(path, { lean: true }), await audit(path));
      }),
      RUNS,
    );
  }
});

Deno.test("rows cut, dropped or run together read alike with and without skimming", async () => {
  using home = tempHome();
  for (const name of fixtureNames()) {
    const text = Deno.readTextFileSync(`${FIXTURES}/${name}`);
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(3), async (at, gap) => {
        const ends = [...text.slice(at).matchAll(/\n/g)].map(({ index }) => at + index);
        const path = home.write("cut", text.slice(0, at) + text.slice(ends[gap] ?? text.length));
        assert.deepEqual(await audit(path, { lean: true, view }), await audit(path));
      }),
      { ...RUNS, numRuns: 10 },
    );
  }
  const c = claudeRows();
  const [prompt, call, result, reply] = [
    c.user("Hi"),
    c.call(),
    c.result("é".repeat(999)),
    c.say("Ok"),
  ];
  const path = home.write(
    "run-on",
    jsonl([prompt, call]) + jsonl([result]).slice(0, 500) + jsonl([reply]),
  );
  assert.equal((await audit(path, { lean: true, view })).badLines, 1);
});

// With any step that is worse than linear, these would take minutes.
Deno.test("long and deep input is read to its end", async () => {
  using home = tempHome();
  const c = claudeRows();
  const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
  const gemini = { sessionId: "g", projectHash: "h" };
  const codex = (payload, type = "event_msg") => ({ type, payload });
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  for (
    const content of [
      jsonl([c.user("<command-name>".repeat(100_000)), c.say("Ok")]),
      jsonl([c.user("Hi"), c.user("Summary ".repeat(200_000), { isCompactSummary: true })]),
      jsonl([
        c.user(`plain speak${" ".repeat(1e6)}x`),
        ...many(10_000, () => c.say("a", null, "m")),
      ]),
      jsonl([c.user("Hi"), c.call()]).replace('"ls"', deep),
      jsonl([gemini, { id: "u", type: "user", content: "<hook_context>".repeat(100_000) }]),
      jsonl([
        gemini,
        { id: "u", type: "user", content: "Hi" },
        ...many(20_000, () => ({ $rewindTo: "none" })),
      ]),
      jsonl([
        codex({ type: "user_message" }),
        codex({ type: "message", content: "<hook_prompt".repeat(100_000) }, "response_item"),
      ]),
      `{\n"schema_version":"ATIF","x":${deep},"steps":[{"source":"user"}]}`,
    ]
  ) {
    const path = home.write("slow", content);
    assert.equal((await audit(path, { lean: true, view })).judged.length, 1);
    assert.equal((await readRecentTurns(path, { count: 1 })).turns.length, 1);
  }
});
