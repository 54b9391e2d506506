import assert from "node:assert/strict";
import { inboxSchema, watchSchema } from "../../scripts/stream_schemas.ts";
import { watchChanges } from "../../src/alerts/changes.ts";
import { platform } from "../../src/platform/mod.ts";
import { inboxText } from "../../src/render/inbox_text.ts";
import { readInbox } from "../../src/session/list.ts";
import { fakeWindow, turn } from "../session/window.ts";
import { outputFile } from "../../src/store/layout.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { addReply, carded, setActivity } from "../viewer/seed.ts";

const ASKING = carded("Text", {
  tldr: "Fixed the logouts",
  action: "Answer questions",
  questions: "1. Publish **now**?\n   - A. Yes (recommended)\n   - B. No",
});

async function seed(home) {
  await addReply(home, { session: "shop", text: ASKING, minutes: 5 });
  await addReply(home, {
    session: "old",
    text: carded("Text", { tldr: "Over", action: "Archive" }),
  });
  setActivity(home, { session: "busy", state: "working" });
  setActivity(home, { session: "demo-held", host: "codex", state: "error", minutes: 130 });
}

Deno.test("inbox lists who needs you, and counts the rest", async () => {
  using home = tempHome();
  await seed(home);
  assert.deepEqual(await home.cli(["inbox"]), {
    code: 0,
    stderr: "",
    stdout: `2 agents need you · 1 working

demo-held · Codex (demo) · 2 hours ago
  ⚠️ Stopped by an error
  A request to the model failed. Try again.

shop · Claude Code · 5 min ago
  ❓ Answer questions
  Fixed the logouts
  1. Publish now?
     A. Yes (recommended)
     B. No
  ${platform.formatCommand({ folder: "/srv/shop", words: ["claude", "--resume", "shop"] })}

1 ready to archive: plain-speak inbox --all
`,
  });
});

Deno.test("inbox --all --json prints one output record a line", async () => {
  using home = tempHome();
  await seed(home);
  const { stdout } = await home.cli(["inbox", "--all", "--json"]);
  const lines = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(lines.map(({ session, status, card }) => [session, status, card?.tldr]), [
    ["demo-held", "error", undefined],
    ["shop", "replied", "Fixed the logouts"],
    ["old", "replied", "Over"],
  ]);
  assert.deepEqual(Object.keys(lines[0]).sort(), Object.keys(lines[1]).sort());
});

Deno.test("an empty inbox says what to do", async () => {
  using home = tempHome();
  assert.match((await home.cli(["inbox"])).stdout, /No sessions yet[^]*plain-speak demo/);
});

Deno.test("a torn record is skipped and reported, and escapes are stripped", async () => {
  using home = tempHome();
  const record = await addReply(home, { session: "shop", text: "Whole." });
  const hostile = { ...record, id: "b", cwd: "/srv/a\x1b[2Jb", reply: "Safe\x1b]0;x\x07 text" };
  const lines = `${JSON.stringify(hostile)}\n{"v":1,"id":"c`;
  Deno.writeTextFileSync(outputFile(home.state, record), lines, { append: true });
  const { code, stdout, stderr } = await home.cli(["inbox"]);
  assert.equal(code, 0);
  assert.match(stdout, /\nab · Claude Code · just now\n {2}Replied\n {2}Safe text\n {2}claude /);
  assert.match(stderr, /Skipped 1 damaged record/);
});

Deno.test("inbox loads no markdown parser and nothing that reads whole turns", async () => {
  const env = { DENO_DIR: Deno.env.get("DENO_DIR") ?? "", NO_COLOR: "1" };
  const args = ["info", "--json", "src/cli/inbox.ts"];
  const { roots, modules } = JSON.parse(
    (await exec(Deno.execPath(), args, { env, cwd: ROOT })).stdout,
  );
  const loaded = new Set(roots);
  for (const url of loaded) {
    const { dependencies = [] } = modules.find(({ specifier }) => specifier === url) ?? {};
    for (const { code, isDynamic } of dependencies) {
      if (code && !isDynamic) loaded.add(code.specifier);
    }
  }
  assert.match([...loaded].join(), /session\/list\.ts/);
  assert.doesNotMatch([...loaded].join(), /npm:|hosts\/read\.ts/);
});

Deno.test("inbox --json and watch --json follow their schemas, and name the open request", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), ASKING);
  const line = async () =>
    inboxSchema.parse(JSON.parse((await home.cli(["inbox", "--json"])).stdout));
  const { id, open } = await line();
  assert.deepEqual([open.id, open.kind, open.questions[0].text], [id, "card", "Publish **now**?"]);
  const tool_input = { command: "make", description: "Build it" };
  await window.hook("PermissionRequest", { tool_name: "Bash", tool_input, agent_id: "a" });
  const held = await line();
  assert.deepEqual([held.open.summary, held.open.detail, held.queued[0].id], [
    "Build it",
    "make",
    id,
  ]);
  assert.notEqual(held.open.refusal, null);
  const { promise, resolve, reject } = Promise.withResolvers();
  using _watching = watchChanges(home.env, { onChange: resolve, onError: reject });
  assert.equal(watchSchema.parse(await promise).status, "permission");
});

Deno.test("the inbox fits the terminal's height, with the most urgent row on top", async () => {
  using home = tempHome();
  for (let at = 0; at < 6; at++) await turn(fakeWindow(home, { session: `s${at}` }), ASKING);
  async function lines(height) {
    const { items, ...rest } = await readInbox(home.env);
    const options = { screen: { width: 80, colour: false }, now: Date.now(), all: false, height };
    return inboxText({ ...rest, rows: items.map(({ row }) => row) }, options).split("\n");
  }
  for (const height of [23, 40]) {
    const shown = await lines(height);
    assert.ok(shown.length <= height, `${shown.length} lines`);
    assert.match(shown.slice(0, 8).join("\n"), /^6 agents need you[^]*Publish now/);
    assert.equal(shown.filter((line) => line.includes("Answer questions")).length, 6);
  }
  const window = await turn(fakeWindow(home, { session: "long" }), null);
  const tool_input = { command: `echo ${"x".repeat(150)}\n`.repeat(50) };
  await window.hook("PermissionRequest", { tool_name: "Bash", tool_input });
  const shown = await lines(23);
  assert.ok(shown.reduce((sum, line) => sum + Math.ceil((line.length || 1) / 80), 0) <= 23);
  assert.match(shown.join("\n"), /Needs your permission[^]*plain-speak show long\n\n6 more/);
});
