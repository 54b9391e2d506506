import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { WITH_CARD } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";

Deno.test("Claude Code: a rewound session in a removed worktree and a second profile resumes", async () => {
  await using agent = startAgent("claude-code");
  const { home, model } = agent;
  const ours = async (...args) =>
    (await agent.exec([`${home.dir}/.local/bin/plain-speak`, ...args])).stdout;
  const git = "git -c user.name=Test -c user.email=test@example.com";
  await agent.exec(["sh", "-c", `git init -q && ${git} commit -q --allow-empty -m Start`]);
  home.write("my work/.claude.json", home.read(".claude.json"));
  home.vars.CLAUDE_CONFIG_DIR = `${home.dir}/my work`;
  await agent.setup();
  model.always(() => WITH_CARD);

  const screen = await agent.open({ args: ["-w", "side"] });
  await screen.ask("First prompt");
  await screen.ask("Undone prompt");
  await screen.submit("/rewind");
  await screen.waitFor(/Rewind/);
  await screen.pressInTurn("Up", "Enter", "Enter", "C-u");
  await screen.ask("Pasted\nover\nseveral\nlines\nof text");
  await screen.submit("/rename My shop");
  await screen.waitFor("renamed");
  await screen.submit("/exit");
  await screen.waitFor("Remove worktree");
  await screen.press("2");
  await screen.waitUntil(() => screen.hasExited());
  assert.ok(!existsSync(`${home.project}/.claude/worktrees/side`));
  delete home.vars.CLAUDE_CONFIG_DIR;

  const { title, resume } = JSON.parse(await ours("inbox", "--all", "--json"));
  assert.equal(title, "My shop");
  const { turns, notices } = JSON.parse(await ours("show", "--all", "--json"));
  assert.deepEqual(notices, []);
  assert.deepEqual(turns.map(({ prompt }) => prompt), [
    "First prompt",
    "Pasted\nover\nseveral\nlines\nof text",
  ]);
  const resumed = await agent.exec(["sh", "-c", `${resume} -p Again`], { cwd: home.dir });
  assert.equal(resumed.code, 0, resumed.stderr);
  assert.match(model.last.text, /First prompt/);
  assert.doesNotMatch(model.last.text, /Undone prompt/);
});
