import assert from "node:assert/strict";
import { newDecision } from "../../src/turn/records.ts";
import { directive, REMINDER, REPAIR_REQUESTS, STAND_DOWN } from "../../src/turn/wording.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { CARD, claudeRows, FIXTURES, jsonl, LONG } from "../support/transcripts.ts";

const ASK = REPAIR_REQUESTS["missing-card"];
const SHARED = `${ROOT}/../shared/transcripts`;

function parsed({ stdout, ...rest }) {
  const turns = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return { ...rest, summary: turns.pop(), turns };
}
const check = async (home, args, options) =>
  parsed(await home.cli(["check", "--json", ...args], options));
const missed = (c) => [c.user("Go"), c.tell(REMINDER), c.say(LONG)];

Deno.test("check prints file:line, rule and hint, then a summary", async () => {
  using home = tempHome();
  const c = claudeRows();
  home.write("project/s.jsonl", jsonl([c.user("Old"), c.say(LONG), ...missed(c)]));
  const { code, stdout } = await home.cli(["check", "s.jsonl"]);
  assert.equal(code, 1);
  assert.match(stdout, /^s\.jsonl:5: missing-card: the reply has no card/);
  assert.match(stdout, /\n2 turns in 1 file: 0 cards, 1 finding, 1 inactive\./);
  const { summary } = await check(home, ["s.jsonl", "--all"]);
  assert.deepEqual([summary.findings, summary.inactive], [2, 0]);
});

Deno.test("check faults only a repair that was owed", async () => {
  using home = tempHome();
  const cases = {
    repaired: (c) => [c.say(LONG), c.sendBack(ASK), c.say(CARD)],
    declined: (c) => [c.say(LONG), c.sendBack(ASK), c.say("[[PLAIN_SPEAK_SKIP]]")],
    interrupted: (c) => [c.say(LONG, null), c.user("[Request interrupted by user]")],
    open: (c) => [c.say(LONG, "tool_use")],
    "token-limit": (c) => [c.say(LONG, "max_tokens")],
    plan: (c) => [c.user("Plan", { permissionMode: "plan" }), c.say(LONG)],
    background: (
      c,
    ) => [c.call(), c.result("Command running in background with ID: 1"), c.say(LONG)],
    teammate: (c) => [
      c.user("Team up", { promptId: "p" }),
      c.call("Agent"),
      c.result("Spawned successfully."),
      c.say(LONG),
      c.user('<teammate-message teammate_id="a">Idle</teammate-message>', { promptId: "p" }),
      c.say(LONG),
    ],
    "switched-off": (c) => [c.user("Plain Speak off"), c.say(LONG), c.user("More"), c.say(LONG)],
    "stood-down": (c) => [c.tell(STAND_DOWN), c.say(LONG)],
    "sent-back": (c) => [c.say(`${LONG}\n\n${CARD}`), c.sendBack("Lint it."), c.say(LONG)],
    "in-flight": (c) => [{ ...c.user("Now"), timestamp: new Date() }, c.say(LONG), c.sendBack(ASK)],
    "owed-ignored": (c) => [c.say(LONG), c.sendBack(ASK), c.say("Sorry.")],
    "owed-unanswered": (c) => [c.say(LONG), c.sendBack(ASK)],
    "owed-on-again": (c) => [c.user("plain speak off"), c.user("plain speak on"), c.say(LONG)],
    "owed-questions": (c) => [c.say(CARD.replace("Archive", "Answer questions"))],
  };
  for (const [session, rest] of Object.entries(cases)) {
    const c = claudeRows({ session });
    home.write(
      `.claude/projects/p/${session}.jsonl`,
      jsonl([c.tell(directive()), c.user("Go"), ...rest(c)]),
    );
  }
  const { turns, summary } = await check(home, []);
  assert.deepEqual(
    turns.filter((turn) => turn.finding).map((turn) => turn.session),
    Object.keys(cases).filter((name) => name.startsWith("owed")).sort(),
  );
  assert.deepEqual([summary.cards, summary.inactive], [2, 0]);
});

Deno.test("check counts a fork's turns once, and leaves out subagents", async () => {
  using home = tempHome();
  const c = claudeRows();
  const shared = missed(c);
  home.write("project/a.jsonl", jsonl(shared));
  home.write(
    "project/b.jsonl",
    jsonl([...shared, ...missed(c)].map((row) => ({ ...row, sessionId: "fork" }))),
  );
  home.write("project/c.jsonl", jsonl(missed(c).map((row) => ({ ...row, isSidechain: true }))));
  const { turns, summary } = await check(home, ["."]);
  assert.deepEqual(turns.map(({ file, line }) => `${file}:${line}`), [
    "./a.jsonl:3",
    "./b.jsonl:6",
  ]);
  assert.equal(summary.files, 3);
});

Deno.test("check goes by our decisions, the project's settings, --since and --host", async () => {
  using home = tempHome();
  const c = claudeRows({ cwd: home.project });
  const replies = [LONG, LONG, `${LONG} Carry on.`];
  const path = home.write("s.jsonl", jsonl(replies.flatMap((text) => [c.user("Go"), c.say(text)])));
  const decision = { id: "d", host: "claude-code", session: "s1", turn: "2", outcome: "skipped" };
  home.write(
    ".local/state/plain-speak/decisions.jsonl",
    jsonl([newDecision({ ...decision, ts: "2026-03-01T10:00:04.500Z", reason: "no-card" })]),
  );
  home.write("project/.plain-speak.json", { skipPhrases: ["carry on"] });
  const { turns } = await check(home, [path], { cwd: home.dir });
  assert.deepEqual(
    turns.map(({ inactive, finding, reason }) => [inactive, finding, reason]),
    [[true, false, "no-card"], [false, true, "no-card"], [false, false, "skip-phrase"]],
  );
  const args = [
    path,
    FIXTURES + "/qwen",
    "--host",
    "claude-code",
    "--since",
    "2026-03-01T10:00:05Z",
  ];
  const { code, summary } = await check(home, args);
  assert.deepEqual([code, summary.files, summary.turns], [0, 1, 1]);
});

Deno.test("check holds to an exemption that only the hook could see", async () => {
  using home = tempHome();
  const c = claudeRows();
  const reasons = ["answer-would-be-hidden", "no-card", "background-work"];
  const rows = reasons.flatMap((promptId) => [c.user("Go", { promptId }), c.say(LONG)]);
  const common = {
    ts: "2026-03-01T10:00:00Z",
    host: "claude-code",
    session: "s1",
    outcome: "skipped",
  };
  const decisions = reasons.map((id) => newDecision({ ...common, id, turn: id, reason: id }));
  home.write(".local/state/plain-speak/decisions.jsonl", jsonl(decisions));
  const path = home.write("s.jsonl", jsonl(rows));
  const { turns } = await check(home, [path]);
  assert.deepEqual(turns.map(({ excuse }) => excuse), [reasons[0], null, reasons[2]]);
  assert.match(
    (await home.cli(["check", path])).stdout,
    /^[^\n]*:4: .*\n3 turns .* 1 finding\.\n$/,
  );
});

Deno.test("check and show say that a file is a subagent's", async () => {
  using home = tempHome();
  for (const name of ["claude-code/subagent-child.jsonl", "codex/subagent-child.jsonl"]) {
    for (const command of ["check", "show"]) {
      const { stdout, stderr } = await home.cli([command, `${FIXTURES}/${name}`]);
      assert.match(stdout + stderr, /a subagent's own transcript/);
    }
  }
});

Deno.test("check names what it cannot read, and checks the rest", async () => {
  using home = tempHome();
  home.write("project/empty.jsonl", "");
  home.write("project/notes.md", "Not even meant to be one.");
  home.write("project/odd.jsonl", jsonl([{ a: 1 }]));
  const stdin = `${jsonl(missed(claudeRows()))}{"torn`;
  const { code, stderr, summary } = await check(home, [".", "-", "gone.jsonl"], { stdin });
  assert.deepEqual(stderr.trim().split("\n"), [
    "./odd.jsonl: not a transcript of any supported agent",
    "-: skipped 1 line that did not parse",
    "gone.jsonl: no such file",
  ]);
  assert.deepEqual(summary, {
    type: "summary",
    files: 2,
    turns: 1,
    cards: 0,
    findings: 1,
    inactive: 0,
    badLines: 1,
    unreadable: 2,
  });
  assert.equal(code, 2);
  for (
    const [args, message] of [[["."], /no turn/], [["--host", "codx"], /codex/], [[
      "--since",
      "1/2",
    ], /date/]]
  ) {
    const refused = await home.cli(["check", ...args]);
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, message);
  }
});

Deno.test("workers report many files in order, from a bundle too", async () => {
  using home = tempHome();
  const sessions = Array.from({ length: 40 }, (_, n) => `s${n + 10}`);
  for (const session of sessions) {
    const c = claudeRows({ session });
    const bulk = [c.call(), c.result("x".repeat(1e6))];
    home.write(
      `project/${session}.jsonl`,
      jsonl([c.user("Go"), ...bulk, c.say(`${LONG}\n\n${CARD}`)]),
    );
  }
  const env = { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "" };
  const bundle = [
    "bundle",
    "--quiet",
    "--code-splitting",
    "--outdir",
    `${home.dir}/cli`,
    "src/cli/main.ts",
  ];
  const built = await exec(Deno.execPath(), bundle, { env, cwd: ROOT });
  assert.equal(built.code, 0, built.stderr);
  const args = ["run", "-A", `${home.dir}/cli/main.js`, "check", "--json", "."];
  const bundled = parsed(await exec(Deno.execPath(), args, { env: home.vars, cwd: home.project }));
  assert.deepEqual(bundled.turns.map((turn) => turn.session), sessions);
  assert.equal(bundled.summary.cards, 40);
  assert.deepEqual(await check(home, ["."]), bundled);
});

Deno.test({
  name: "no reply of the public transcripts is taken for a card",
  ignore: await Deno.stat(SHARED).then(() => false, () => true),
  async fn() {
    using home = tempHome();
    const { code, turns, summary } = await check(home, [SHARED]);
    const counts = Object.entries(Object.groupBy(turns, ({ host }) => host))
      .map(([host, { length }]) => `${host} ${length}`);
    assert.deepEqual(counts, [
      "claude-code 23",
      "codex 10",
      "copilot 1",
      "cursor 1",
      "gemini 6",
      "kimi 8",
      "opencode 1",
    ]);
    assert.deepEqual([code, summary.cards, summary.badLines, summary.unreadable], [0, 0, 0, 0]);
  },
});

Deno.test("--require-active fails only where Plain Speak was never active", async () => {
  using home = tempHome();
  const c = claudeRows();
  const never = [c.user("Go"), c.say("Done.")];
  home.write("project/never.jsonl", jsonl(never));
  home.write(
    "project/later.jsonl",
    jsonl([...never, c.user("More"), c.tell(REMINDER), c.say("Ok.")]),
  );
  const run = (...args) => home.cli(["check", ...args]);
  assert.equal((await run("never.jsonl")).code, 0);
  assert.equal((await run("later.jsonl", "--require-active")).code, 0);
  for (const more of [[], ["--all"]]) {
    const { code, stderr } = await run("never.jsonl", "--require-active", ...more);
    assert.equal(code, 1);
    assert.match(stderr, /active in none/);
  }
});

Deno.test("check --folder reads only the sessions that ran in that folder", async () => {
  using home = tempHome();
  for (const name of ["shop", "blog"]) {
    const rows = missed(claudeRows()).map((row) => ({
      ...row,
      cwd: `/srv/${name}`,
      sessionId: name,
    }));
    home.write(`project/${name}.jsonl`, jsonl(rows));
  }
  const { turns } = await check(home, [".", "--folder", "shop", "--host", "claude-code,codex"]);
  assert.deepEqual(turns.map(({ session }) => session), ["shop"]);
  const { code, stderr } = await home.cli(["check", ".", "--folder", "/srv/sh"]);
  assert.equal(code, 2);
  assert.match(stderr, /no turn to check in that folder/);
});
