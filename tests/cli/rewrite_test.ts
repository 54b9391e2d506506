import assert from "node:assert/strict";
import { card, reply, says, serveModel, setUp } from "../rewrite/support.ts";

const replies = ["a", "b", "c"].map(reply);
const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

Deno.test("a project file can neither switch rewrite on nor point it elsewhere", async () => {
  await using t = setUp();
  await using other = serveModel();
  t.home.write("project/.plain-speak.json", { rewrite: { baseUrl: other.baseUrl, model: "m" } });
  t.configure({ rewrite: undefined });
  const { code, stderr } = await t.run();
  assert.equal(code, 2);
  assert.match(stderr, /"rewrite" is ignored in a project[^]*rewrite is off.*config\.json/);
  t.configure();
  await t.run();
  assert.deepEqual([t.requests.length, other.requests.length], [1, 0]);
});

Deno.test("a wrong call is exit 2 with its cause, and sends nothing", async () => {
  await using t = setUp();
  for (
    const [args, message] of [
      [[], /Name a transcript/],
      [["missing.jsonl"], /missing.jsonl: no such file/],
      [[t.home.write("notes.txt", "Hello")], /notes.txt: /],
      [[t.file, "--session", "s9"], /no turn of session "s9"/],
    ]
  ) {
    const { code, stderr } = await t.home.cli(["rewrite", ...args]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  t.home.write("project/.plain-speak.json", '{ "output": ');
  const broken = await t.home.cli(["rewrite", t.file], { cwd: t.home.dir });
  assert.match(broken.stderr, /not valid JSON/);
  assert.equal(t.requests.length, 0);
});

Deno.test("--session takes the start of an id that no hook has seen, and then its title", async () => {
  await using t = setUp();
  assert.equal((await t.run("--session", "claude-code/s")).code, 0);
  const [{ title }] = jsonLines((await t.home.cli(["inbox", "--all", "--json"])).stdout);
  assert.match((await t.run("--session", title, "--json")).stdout, /already-rewritten/);
});

Deno.test("--json gives the decision with its card, or why there is none", async () => {
  await using t = setUp();
  const [first] = jsonLines((await t.run("--json")).stdout);
  assert.deepEqual(first, { ...t.decisions()[0], card: t.records()[0].card });
  const again = await t.run("--json");
  assert.equal(again.code, 0);
  assert.deepEqual(jsonLines(again.stdout), [
    { outcome: "skipped", reason: "already-rewritten", card: null },
  ]);
});

Deno.test("--all goes past one turn's failure, and stops at one that all would meet", async () => {
  const answers = [new Response("", { status: 400 }), says(card()), says(card())];
  await using t = setUp({ replies, script: (_, n) => answers[n] });
  const { code, stdout } = await t.run("--all", "--json");
  assert.equal(code, 1);
  assert.deepEqual(jsonLines(stdout).map(({ outcome }) => outcome), [
    "failed",
    "applied",
    "applied",
  ]);

  await using locked = setUp({ replies, script: () => new Response("", { status: 401 }) });
  assert.match((await locked.run("--all")).stderr, /3 still missing/);
  assert.equal(locked.requests.length, 1);
});

Deno.test("show has the card, and says who wrote it", async () => {
  await using t = setUp({ replies });
  await t.run();
  assert.match((await t.home.cli(["show", "s1"])).stdout, /I fixed the clocks[^]*outside model/);
});
