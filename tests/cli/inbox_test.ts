import assert from "node:assert/strict";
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
  cd /srv/shop && claude --resume shop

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
