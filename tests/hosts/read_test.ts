import assert from "node:assert/strict";
import { zstdCompressSync } from "node:zlib";
import { findTranscripts, readRecentTurns, readSessions } from "../../src/hosts/read.ts";
import { ROOT, tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";
import {
  claudeRows,
  database,
  fixtureNames,
  FIXTURES,
  jsonl,
  outline,
  readTurns,
} from "../support/transcripts.ts";

const text = (name) => Deno.readTextFileSync(`${FIXTURES}/${name}`);
const withoutPlaces = (turns) =>
  JSON.parse(JSON.stringify(turns, (key, value) => /^(line|id)$/.test(key) ? undefined : value));

Deno.test("a file saved another way reads the same", async () => {
  using home = tempHome();
  const ways = {
    "byte-order mark and CRLF": (clean) => `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    "no last line end": (clean) => clean.trimEnd(),
    "blank lines and spaces": (clean) => `\n${clean.replaceAll("\n", " \n\n")}`,
    zstd: (clean) => new Uint8Array(zstdCompressSync(clean)),
  };
  for (const name of fixtureNames()) {
    const clean = withoutPlaces(await readTurns(`${FIXTURES}/${name}`));
    for (const [way, save] of Object.entries(ways)) {
      const onBadLines = (count) => assert.equal(count, 0);
      const turns = await readTurns(home.write("saved", save(text(name))), { onBadLines });
      assert.deepEqual(withoutPlaces(turns), clean, `${name}: ${way}`);
    }
  }
});

Deno.test("a document on one line reads the same", async () => {
  using home = tempHome();
  for (const name of fixtureNames().filter((name) => name.endsWith(".json"))) {
    const turns = await readTurns(home.write("one", JSON.parse(text(name))));
    assert.deepEqual(withoutPlaces(turns), withoutPlaces(await readTurns(`${FIXTURES}/${name}`)));
  }
});

Deno.test("torn lines are counted, unknown rows passed over, and U+2028 is text", async () => {
  using home = tempHome();
  const c = claudeRows();
  const rows = jsonl([c.user("Hi"), { type: "from-the-future" }, 7, c.say("One\u2028two")]);
  let bad;
  const path = home.write("s", `{"parentUuid":"cut\n${rows}{"type":"user","mess`);
  const [turn] = await readTurns(path, { onBadLines: (count) => bad = count });
  assert.deepEqual([turn.steps[0].text, turn.steps[0].line, bad], ["One\u2028two", 5, 2]);
});

Deno.test("what cannot be read has its cause named", async () => {
  using home = tempHome();
  const utf16 = new Uint8Array(Uint16Array.from("\ufeff{}", (char) => char.charCodeAt(0)).buffer);
  const zstd = zstdCompressSync(text("codex/redrive-tui.jsonl")).fill(255, 8, 200);
  using _db = database(`${home.dir}/other.db`, { accounts: [{ token: "x" }] });
  for (
    const [path, cause] of [
      [`${home.dir}/gone`, /gone: no such file/],
      [
        home.write("notes", `${"Prose.\n".repeat(9)}${text("cursor/made-up.jsonl")}`),
        /not a transcript/,
      ],
      [home.write("package", { name: "x" }), /not a transcript/],
      [home.write("half", text("devin/made-up.json").slice(0, 300)), /cut short/],
      [home.write("wide", utf16), /UTF-16; save it as UTF-8/],
      [home.write("zstd", new Uint8Array(zstd)), /damaged zstd/],
      [`${home.dir}/other.db`, /not a database of any supported agent/],
    ]
  ) {
    await assert.rejects(readTurns(path), cause);
    await assert.rejects(readRecentTurns(path, { count: 1 }), cause);
  }
  await assert.rejects(readRecentTurns(home.dir, { count: 1 }), /is not a file/);
  await assert.rejects(
    readTurns(`${FIXTURES}/qwen/tui-rewind.jsonl`, { host: "kimi" }),
    /of qwen, not kimi/,
  );
});

Deno.test("an empty file has no turns", async () => {
  using home = tempHome();
  const path = home.write("empty.jsonl", "");
  assert.deepEqual(await readTurns(path), []);
  assert.deepEqual((await readRecentTurns(path, { host: "qwen", count: 1 })).turns, []);
});

Deno.test("the end of a large file gives the turns that the whole of it does", async () => {
  using home = tempHome();
  const names = fixtureNames().filter((name) =>
    name.endsWith(".jsonl") && !/hermes|child/.test(name)
  );
  for (const name of names) {
    const [first, ...rest] = text(name).trimEnd().split("\n");
    // Padding of several sizes makes the windows open on different rows.
    for (const padding of [3_000, 7_000, 19_000]) {
      const filler = `\n${JSON.stringify({ type: "filler", text: "x".repeat(padding) })}\n`;
      const round = (n) => rest.join(filler).replace(/\b[0-9a-f]{8}-(?=[0-9a-f]{4}-)/g, `${n}$&`);
      const path = home.write("big.jsonl", [first, ...[1, 2, 3].map(round)].join("\n"));
      const all = await Array.fromAsync(readSessions(path));
      for (const count of [1, 3]) {
        const { info, turns, more } = await readRecentTurns(path, { count });
        const expected = all.slice(-count).map(({ turn }) => turn);
        const brief = (turn) => `${outline(turn)} ${turn.id} ${turn.closed}`;
        assert.deepEqual(turns.map(brief), expected.map(brief), `${name} ${padding} ${count}`);
        const described = ({ hasUndoneTurns: _, ...rest }) => rest;
        assert.deepEqual(described(info), described(all.at(-1).info));
        assert.ok(more || all.length <= count);
      }
    }
  }
});

Deno.test("the middle of a huge file is never read", async () => {
  using home = tempHome();
  const c = claudeRows();
  const path = home.write("huge.jsonl", jsonl([c.user("First"), c.say("One.")]));
  Deno.truncateSync(path, 2 ** 36);
  Deno.writeTextFileSync(path, `\n${jsonl([c.user("Last"), c.say("Two.")])}`, { append: true });
  const { turns, more } = await readRecentTurns(path, { count: 1 });
  assert.deepEqual([turns.map(outline), more], [["Last | completed | T"], true]);
});

Deno.test("OpenCode's store is read while the host has it open", async () => {
  using home = tempHome();
  const rows = JSON.parse(
    Deno.readTextFileSync(`${ROOT}/tests/fixtures/stores/opencode-rows.json`),
  );
  const captured = rows.session[0].id;
  rows.session.push(
    { id: "long", directory: "/p", time_created: 2e12 },
    { id: "unused", time_created: 4e12 },
    { id: "child", parent_id: "long", time_created: 3e12 },
  );
  for (let n = 100; n < 300; n++) {
    const data = JSON.stringify({ role: n % 2 ? "assistant" : "user", finish: "stop" });
    rows.message.push({ id: `m${n}`, session_id: "long", time_created: n, data });
    rows.part.push({ id: `p${n}`, message_id: `m${n}`, data: `{"type":"text","text":"${n}"}` });
  }
  const path = `${home.dir}/store`;
  using _db = database(path, rows);
  assert.equal((await readTurns(path)).length, 101);
  assert.deepEqual((await readTurns(path, { session: captured })).map(outline), [
    "hello | completed | TRT",
  ]);
  const newest = await readRecentTurns(path, { count: 2 });
  assert.partialDeepStrictEqual(newest.info, {
    host: "opencode",
    id: "long",
    cwd: "/p",
    subagent: false,
  });
  assert.deepEqual([newest.turns.map((turn) => turn.prompt), newest.more], [["296", "298"], true]);
  assert.equal((await readRecentTurns(path, { session: captured, count: 2 })).more, false);
  assert.equal((await readRecentTurns(path, { count: Infinity })).turns.length, 100);
  await assert.rejects(readRecentTurns(path, { session: "none", count: 1 }), /no session none/);
});

Deno.test("Hermes's store gives what its export does", async () => {
  using home = tempHome();
  const exported = text("hermes/made-up.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const path = `${home.dir}/state.db`;
  using _db = database(path, {
    sessions: exported.map(({ id, source }) => ({ id, source })),
    messages: exported.flatMap(({ id, messages }) =>
      messages.map((m) => ({ ...m, session_id: id }))
    ),
  });
  const file = `${FIXTURES}/hermes/made-up.jsonl`;
  assert.deepEqual(withoutPlaces(await readTurns(path)), withoutPlaces(await readTurns(file)));
  for (const source of [path, file]) {
    const { turns } = await readRecentTurns(source, { session: "h1", count: 1 });
    assert.equal(turns[0].prompt, "More");
  }
});

posixTest("makes symbolic links", "finds each host's transcripts, and nothing beside them", () => {
  using home = tempHome();
  home.vars.CODEX_HOME = `${home.dir}/moved`;
  const wanted = [
    ".claude/projects/-p/a.jsonl",
    "moved/sessions/2026/03/01/rollout-a.jsonl.zst",
    ".gemini/tmp/p/chats/session-a.json",
    ".local/share/opencode/opencode.db",
    ".cursor/projects/p/agent-transcripts/a/a.jsonl",
    ".kimi-code/sessions/wd/session_a/agents/main/wire.jsonl",
    ".hermes/state.db",
    ".local/share/devin/cli/transcripts/a.json",
    ".copilot/session-state/a/events.jsonl",
    ".qwen/projects/-p/chats/a.jsonl",
  ].map((path) => home.write(path, ""));
  home.write(".claude/projects/-p/a/subagents/agent-b.jsonl", "");
  home.write(".gemini/tmp/p/logs.json", "");
  Deno.symlinkSync(`${home.dir}/.claude/projects`, `${home.dir}/.claude/projects/loop`);
  assert.deepEqual(findTranscripts(home.env), wanted);
  assert.deepEqual(findTranscripts(home.env, "qwen"), wanted.slice(-1));
});
