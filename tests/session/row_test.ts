// What the model test leaves out: the row's own facts, and hosts that say something odd.

import assert from "node:assert/strict";
import { findSessions } from "../../src/session/find.ts";
import { readInbox } from "../../src/session/list.ts";
import { watchInbox } from "../../src/session/watch.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { IS_WINDOWS, posixTest } from "../support/systems.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded } from "../viewer/seed.ts";
import { ASKING, assertRow, fakeWindow, turn } from "./window.ts";

const RUN = { tool_name: "Bash", tool_input: { command: "npm install" } };

Deno.test("a title is the session's name, else its card's Latest, else its first prompt", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null, { prompt: "Fix the\n\x1b[2Jlogouts" });
  await assertRow(window, { title: "Fix the logouts" });
  await turn(window, carded("Text", { latest: "Set out to **fix** them", tldr: "Done" }));
  await assertRow(window, { title: "Set out to fix them" });
  window.write({ type: "custom-title", customTitle: "Logouts" });
  await assertRow(window, { title: "Logouts" });
});

Deno.test("a rewind closes the card, and late word of it leaves the next turn alone", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), ASKING);
  await window.hook("Rewind");
  window.write({ type: "custom-title", customTitle: "The transcript still ends on the card" });
  await assertRow(window, { status: "interrupted", openCard: null, questions: [], needsYou: true });
  await turn(window, null);
  await window.hook("Rewind");
  await assertRow(window, { status: "working" });
});

Deno.test("a gate report that is asked for its question needs the user once it has it", async () => {
  using home = tempHome();
  const report = "## 🔨 🔴 Build Blocked\n\nThe build can go on in two ways.";
  const unasked = carded(report, { tldr: "It is blocked", action: "Make a decision" });
  const window = await turn(fakeWindow(home), unasked, { id: "t" });
  await assertRow(window, { status: "repairing", needsYou: false, openCard: null });
  window.assistant({ type: "text", text: ASKING });
  const answer = { prompt_id: "t", last_assistant_message: ASKING, stop_hook_active: true };
  await window.hook("Stop", answer);
  const { needsYou, questions } = await window.row();
  assert.deepEqual([needsYou, questions.map(({ text }) => text)], [true, ["Go on?"]]);
});

Deno.test("a turn that the user did not start replaces only a card that wants no more", async () => {
  using home = tempHome();
  const card = (action) => carded("Text", { tldr: action, action });
  const prompt = "<task-notification>Done</task-notification>";
  for (
    const [first, second, shown] of [
      [card("Push to remote"), card("Wait"), "Push to remote"],
      ["Which one?", "Nothing new.", "Which one?"],
      [card("Wait"), card("Archive"), "Archive"],
      ["Started.", card("Archive"), "Archive"],
      [ASKING, card("Push to remote"), "Which way?"],
    ]
  ) {
    const window = await turn(fakeWindow(home, { session: crypto.randomUUID() }), first);
    await assertRow(await turn(window, second, { prompt }), { summary: shown });
  }
  const window = await turn(fakeWindow(home), ASKING, { session_crons: [{ prompt: "Check" }] });
  await assertRow(await turn(window, "Fine.", { prompt: "Check" }), { summary: "Which way?" });
});

Deno.test("a turn that is sent back may settle its own action", async () => {
  using home = tempHome();
  const card = (action) => carded("Text", { tldr: action, action });
  const window = await turn(fakeWindow(home), card("Commit locally"), { id: "one" });
  const again = {
    prompt_id: "one",
    stop_hook_active: true,
    last_assistant_message: card("Archive"),
  };
  await window.hook("Stop", again);
  await assertRow(window, { summary: "Archive", needsYou: false });
});

Deno.test("a host's file that is stale or of a new shape only costs precision", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  const fields = { pid: Deno.pid, sessionId: "s1", statusUpdatedAt: window.time + 9e4 };
  await turn(window, null);
  await window.hook("PermissionRequest", RUN);
  for (
    const file of [
      "",
      "[1]",
      { ...fields, status: "dreaming" },
      { ...fields, status: "waiting", waitingFor: "dialog open" },
      { ...fields, status: "idle", statusUpdatedAt: window.time - 5000 },
      { ...fields, status: "idle", pid: 2 ** 30, statusUpdatedAt: window.time - 60_000 },
      { ...fields, status: "idle", pid: "me" },
    ]
  ) {
    home.write(".claude/sessions/1.json", file);
    await assertRow(window, { status: "permission", summary: "npm install", needsYou: true });
  }
});

Deno.test("the file that a killed host leaves closes its session, where no process was seen", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home, { pid: 2 ** 30 }), null);
  window.report("busy");
  await assertRow(window, { closed: true, status: "interrupted", needsYou: false });
});

Deno.test("a host's file keeps a session open after its other window has ended", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  window.report("idle");
  await turn(window, ASKING);
  await window.hook("SessionEnd");
  await assertRow(window, { closed: true });
  window.time += 5000;
  await assertRow(window, { closed: false, needsYou: true });
  window.report("waiting", "permission prompt");
  const idle = { pid: Deno.pid, sessionId: "s1", status: "idle", statusUpdatedAt: window.time + 9 };
  home.write(".claude/sessions/0.json", idle);
  await assertRow(window, { status: "permission" });
});

/** A process, and its name as the launcher gives it where there is only `ps`. */
function windowProcess() {
  const child = new Deno.Command("cat", { stdin: "piped" }).spawn();
  const args = ["-o", "lstart=", "-p", `${child.pid}`];
  const { stdout } = new Deno.Command("ps", { args, env: { LC_ALL: "C", TZ: "UTC0" } })
    .outputSync();
  const start = new TextDecoder().decode(stdout).trim().replace(/\s+/g, "-");
  const end = () => child.stdin.close().catch(() => {}).then(() => child.status);
  return { name: `${child.pid} ${start} ps`, end, [Symbol.asyncDispose]: end };
}

posixTest(
  "runs ps",
  "each of a session's two windows is heard, and it is closed only when both are",
  async () => {
    using home = tempHome();
    await using first = windowProcess();
    await using second = windowProcess();
    const window = fakeWindow(home, { reports: false });
    const from = ({ name }) => (window.vars.PLAIN_SPEAK_WINDOW = name, window);
    await turn(from(first), null, { id: "one" });
    await turn(from(second), carded("Text", { tldr: "Over", action: "Archive" }));
    await from(first).hook("PermissionRequest", { ...RUN, prompt_id: "one" });
    await assertRow(window, { status: "permission", closed: false });
    await from(second).hook("SessionEnd");
    await assertRow(window, { status: "permission", closed: false });
    await from(first).hook("Stop", { prompt_id: "one", last_assistant_message: ASKING });
    await from(second).hook("SessionStart", { source: "resume" });
    await second.end();
    await assertRow(window, { summary: "Which way?", needsYou: true, closed: false });
    await first.end();
    await assertRow(window, { summary: "Which way?", needsYou: false, closed: true });
  },
);

Deno.test("a later process with a window's number does not keep it open", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  const start = IS_WINDOWS ? "116444736000000000 windows" : "Thu-Jan-1-00:00:00-1970 ps";
  window.vars.PLAIN_SPEAK_WINDOW = `${Deno.pid} ${start}`;
  await assertRow(await turn(window, ASKING), { closed: true });
});

Deno.test("a question tool and a plan are put in words", async () => {
  using home = tempHome();
  for (
    const [name, input, summary] of [
      ["AskUserQuestion", { questions: [{ question: 'Call it "shop"?' }] }, 'Call it "shop"?'],
      ["ExitPlanMode", { plan: "# Steps" }, "Steps"],
    ]
  ) {
    const window = await turn(fakeWindow(home, { session: name }), null);
    window.assistant({ type: "tool_use", id: "call", name, input });
    await window.hook("PermissionRequest", { tool_name: name, tool_input: input });
    await assertRow(window, { summary, needsYou: true });
  }
});

Deno.test("a dialog that is heard of after its turn has closed holds nothing", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), ASKING, { id: "one" });
  window.write({ type: "system", subtype: "turn_duration" });
  await window.hook("PermissionRequest", { ...RUN, prompt_id: "one" });
  await assertRow(window, { status: "replied", summary: "Which way?" });
});

Deno.test("a failure that no hook saw stays an error after the window closes", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  window.assistant({ type: "text", text: "API Error" }, { isApiErrorMessage: true });
  await window.hook("SessionEnd");
  await assertRow(window, { status: "error", closed: true });
});

Deno.test("a queued prompt that joins its turn leaves the reply open", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null, { id: "one" });
  await turn(window, ASKING, { id: "one", prompt: "And this" });
  await assertRow(window, { status: "working", openCard: null });
  await window.hook("QueueEmpty");
  await assertRow(window, { status: "replied", summary: "Which way?" });
});

Deno.test("a session that is off has no open card, and the master switch is named first", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), ASKING);
  await turn(window, "It is off.", { prompt: "plain speak off" });
  await assertRow(window, { status: "finished", openCard: null, needsYou: false });
  const other = await turn(fakeWindow(home, { session: "s2" }), ASKING);
  await home.cli(["off"]);
  await assertRow(other, { status: "finished", openCard: null, needsYou: false });
  assert.match((await home.cli(["inbox"])).stdout, /^Plain Speak is off.*\n\nNothing needs you/);
});

Deno.test("closed, scripted and archived sessions are counted, and listed only with --all", async () => {
  using home = tempHome();
  home.write(".config/plain-speak/config.json", { headless: "card" });
  const [live, closed, done, script] = ["live", "closed", "done", "script"]
    .map((session) => fakeWindow(home, { session }));
  script.vars.CLAUDE_CODE_SESSION_ATTENDED = "0";
  for (const window of [live, closed, script]) await turn(window, ASKING);
  await turn(done, carded("Text", { tldr: "Over", action: "Archive" }));
  await closed.hook("SessionEnd");
  const running = fakeWindow(home, { session: "running" });
  await turn(running, null);
  await home.cli(["archive", "running"]);
  const out = async (...args) => (await home.cli(args)).stdout;
  assert.match(
    await out("inbox"),
    /^1 agent needs you · 1 left unanswered\n[^]*1 ready to archive, 1 scripted, 1 archived:/,
  );
  assert.equal(await out("archive", "--finished"), "Archived 1 session.\n");
  const lines = (await out("inbox", "--all", "--json")).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  assert.deepEqual(
    lines.map((line) => [line.session, line.needsYou, line.closed, line.scripted, line.archived])
      .sort(),
    [
      ["closed", false, true, false, false],
      ["done", false, null, false, true],
      ["live", true, null, false, false],
      ["script", false, null, true, false],
    ],
  );

  await out("archive", "live");
  await live.hook("SessionStart", { source: "resume" });
  assert.equal(await out("inbox", "--count"), "0\n");
  await out("archive", "--undo", "live");
  assert.equal(await out("inbox", "--count"), "1\n");
  await assertRow(await turn(done, ASKING), { archived: false, needsYou: true });
});

Deno.test("a name is an id's start, HOST/ID, a title or a folder, and means a live session first", async () => {
  using home = tempHome();
  const sessions = [
    ["aa11", "/srv/work/api", "Import the invoices"],
    ["aa22", "/srv/home/api", "Café menu"],
    ["bb33", "/srv/shop", "Logouts"],
    ["../c 4", "/srv/shop", "Old banner", "closed"],
  ];
  for (const [session, cwd, prompt, closed] of sessions) {
    const window = fakeWindow(home, { session });
    window.vars.CLAUDE_PROJECT_DIR = cwd;
    await turn(window, "Done.", { prompt });
    if (closed) await window.hook("SessionEnd");
  }
  const names = {
    aa: ["aa11", "aa22"],
    "claude-code/aa1": ["aa11"],
    "codex/aa11": [],
    api: ["aa11", "aa22"],
    "work/api/": ["aa11"],
    "CAFE\u0301": ["aa22"],
    shop: ["bb33"],
    "old banner": ["../c 4"],
    "the invoices": ["aa11"],
    voice: [],
    "-": [],
    "../c": ["../c 4"],
    " ": [],
  };
  for (const [name, expected] of Object.entries(names)) {
    const found = await findSessions(home.env, name);
    assert.deepEqual(found.map(({ session }) => session).sort(), expected, name);
  }
  const { items } = await readInbox(home.env);
  assert.deepEqual(items.map(({ row }) => row.folder).sort(), ["home/api", "shop", "work/api"]);

  assert.match((await home.cli(["forget", "shop"])).stderr, /fits 2 sessions/);
  await home.cli(["archive", "old banner"]);
  assert.equal((await home.cli(["archive", "--undo", "shop"])).stdout, "Put back: Old banner\n");
  await addReply(home, { host: "codex", session: "bb33", text: "Elsewhere." });
  for (const command of ["log", "tail"]) {
    const { stdout } = await home.cli([command, "--json", "--session", "codex/bb33"]);
    assert.equal(JSON.parse(stdout).host, "codex");
  }
});

Deno.test("a watcher hears of a hook's event, and of the host's own word", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  let heard;
  const until = (status) => waitUntil(() => heard?.rows[0]?.status === status, { what: status });
  await turn(window, null);
  using _watching = watchInbox(home.env, {
    onChange: (inbox) => heard = inbox,
    onError: assert.ifError,
  });
  await until("working");
  await window.hook("PermissionRequest", RUN);
  await until("permission");
  window.report("busy");
  await until("working");
});
