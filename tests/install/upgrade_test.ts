// An upgrade over the released 0.1.0, which is built from this repository's history and really run.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import manifest from "../../deno.json" with { type: "json" };
import { LONG_KNOWN_EVENTS } from "../../src/hosts/claude-code/registration.ts";
import { ATTENDED } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { installRelease } from "../support/release.ts";
import { PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";

const SETTINGS = ".claude/settings.json";
const THEIRS = '{\r\n\t"permissions": {"deny": ["Bash(rm *)"]}, "hooks": {}\r\n}';
const QUESTION = `${WITH_CARD.replace("Commit locally", "Make a decision")}
## Questions
1. Should I refund the doubled charges?
   - A. Refund them all (recommended)
   - B. Wait for complaints`;

async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Runs the command that the settings file now has for an event, and gives what it prints. */
function fire(home, session_id, hook_event_name, fields) {
  const { command } = JSON.parse(home.read(SETTINGS)).hooks[hook_event_name].at(-1).hooks[0];
  const stdin = JSON.stringify({ session_id, hook_event_name, cwd: home.project, ...fields });
  return succeed(home.sh(command, { env: ATTENDED, stdin }));
}

async function turn(home, session, { id, prompt, reply }) {
  const reminder = await fire(home, session, "UserPromptSubmit", { prompt_id: id, prompt });
  const stop = { prompt_id: id, last_assistant_message: reply };
  return { reminder, request: await fire(home, session, "Stop", stop) };
}

const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

Deno.test("an upgrade from 0.1.0", async (test) => {
  using home = await installedHome({ install: null });
  const eventsIn = (path) => Object.keys(JSON.parse(home.read(path)).hooks);
  const ask = (...args) => succeed(home.cli(args));
  home.write(SETTINGS, THEIRS);
  await installRelease(home, ["--host", "claude-code,codex,hermes,kimi"]);
  const work = { CLAUDE_CONFIG_DIR: `${home.dir}/work` };
  await succeed(home.cli(["install", "--host", "claude-code"], { env: work }));
  await ask("install", "--host", "claude-code", "--project");
  home.write(".config/plain-speak/config.json", '{ "emojis": false, // mine\n "display": "card" }');
  home.write("project/.plain-speak.json", { skipPhrases: ["nightly report"] });
  await turn(home, "asks", { id: "t1", prompt: "Fix the receipts", reply: QUESTION });
  await turn(home, "quiet", { id: "t1", prompt: "plain speak off", reply: "Off." });
  const before = {
    outputs: jsonLines(await ask("tail", "--json")),
    decisions: jsonLines(await ask("log", "--json")),
    settings: JSON.parse((await home.cli(["doctor", "--json"])).stdout).settings,
    codex: JSON.parse(home.read(".codex/hooks.json")),
    hermes: home.read(".hermes/config.yaml"),
  };
  assert.ok(eventsIn(SETTINGS).includes("Interrupt"));

  const said = await succeed(home.built(["install", "--host", "claude-code,codex,hermes"]));

  await test.step("says which version replaced which, once", async () => {
    assert.match(
      said,
      new RegExp(`^Plain Speak ${manifest.version} replaced .*0\\.1\\.0\\.$`, "m"),
    );
    assert.doesNotMatch(await ask("install"), /replaced|updated/);
  });

  await test.step("takes the harmful entries out of every profile and project", () => {
    for (const path of [SETTINGS, "work/settings.json", "project/.claude/settings.local.json"]) {
      assert.deepEqual(eventsIn(path).sort(), Object.keys(LONG_KNOWN_EVENTS).sort(), path);
    }
    for (const profile of [".claude", "work"]) {
      assert.ok(eventsIn(`${profile}/skills/plain-speak/hooks/newest.json`).includes("Interrupt"));
    }
    assert.doesNotMatch(home.read(".kimi-code/config.toml"), /Interrupt/);
  });

  await test.step("leaves each entry that an approval rests on", () => {
    assert.partialDeepStrictEqual(JSON.parse(home.read(".codex/hooks.json")), before.codex);
    assert.equal(home.read(".hermes/config.yaml"), before.hermes);
  });

  await test.step("opens the records and settings whole", async () => {
    assert.partialDeepStrictEqual(jsonLines(await ask("tail", "--json")), before.outputs);
    assert.partialDeepStrictEqual(jsonLines(await ask("log", "--json")), before.decisions);
    const { settings } = JSON.parse((await home.cli(["doctor", "--json"])).stdout);
    assert.partialDeepStrictEqual(settings, before.settings);
    assert.ok((await ask("inbox")).includes(TLDR));
    assert.match(await ask("show", "asks"), /1\. Should I refund[^]*B\. Wait for complaints/);
  });

  await test.step("keeps a session off, and the others on", async () => {
    const next = { id: "t2", prompt: "Go on", reply: PLAIN };
    assert.deepEqual(await turn(home, "quiet", next), { reminder: "", request: "" });
    assert.match((await turn(home, "asks", next)).request, /PLAIN_SPEAK/);
  });

  await test.step("moves a project's entries to a file that git commits", async () => {
    assert.match(await ask("install", "--host", "claude-code", "--project"), /moved out of/);
    assert.ok(!existsSync(`${home.project}/.claude/settings.local.json`));
    assert.ok(eventsIn("project/.claude/settings.json").includes("Stop"));
  });

  await test.step("still uninstalls to the bytes from before 0.1.0", async () => {
    await ask("uninstall", "--purge");
    assert.equal(home.read(SETTINGS), THEIRS);
    for (const path of [".claude/skills", "work", ".codex", "project/.claude"]) {
      assert.ok(!existsSync(`${home.dir}/${path}`), path);
    }
  });
});
