// An upgrade over the last release, which is built from this repository's history and really run.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, normalize } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { register } from "../../src/install/register.ts";
import { targetOf } from "../../src/install/target.ts";
import { ATTENDED } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { installRelease, RELEASE } from "../support/release.ts";
import { PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

const SETTINGS = ".claude/settings.json";
const ENTRY_FILES = [SETTINGS, `project/${SETTINGS}`, ".codex/hooks.json", ".hermes/config.yaml"];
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

posixTest("the Wine tests cover Windows", `an upgrade from ${RELEASE.version}`, async (test) => {
  using home = await installedHome({ install: null });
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
    card: jsonLines(await ask("inbox", "--json")).find(({ session }) => session === "asks"),
    entries: ENTRY_FILES.map(home.read),
  };

  const said = await succeed(home.built(["install", "--host", "claude-code,codex,hermes"]));

  await test.step("says which version replaced which, once", async () => {
    assert.match(
      said,
      new RegExp(`^Plain Speak ${manifest.version} replaced .*${RELEASE.version}\\.$`, "m"),
    );
    assert.doesNotMatch(await ask("install"), /replaced|updated/);
  });

  await test.step("leaves every entry as it was, so that no host asks for approval again", () => {
    assert.deepEqual(ENTRY_FILES.map(home.read), before.entries);
  });

  await test.step("updates the plugin in every profile", () => {
    const { program } = JSON.parse(home.read(".local/share/plain-speak/installed.json"));
    for (const profile of [".claude", "work"]) {
      const installed = home.read(`${profile}/skills/plain-speak/hooks/register.js`);
      assert.ok(installed === Deno.readTextFileSync(`${program}/module/register.js`), profile);
    }
  });

  await test.step("keeps the card open, under the same id", async () => {
    const [row] = jsonLines(await ask("inbox", "--json"));
    assert.deepEqual([row.session, row.open.id], ["asks", before.card.id]);
    assert.match(row.open.questions[0].text, /Should I refund/);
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

  await test.step("still uninstalls to the bytes from before the first install", async () => {
    await ask("uninstall", "--purge");
    assert.equal(home.read(SETTINGS), THEIRS);
    for (const path of [".claude/skills", "work", ".codex", "project/.claude"]) {
      assert.ok(!existsSync(`${home.dir}/${path}`), path);
    }
  });
});

Deno.test("--project means the repository's root, and replaces the file that 0.1.0 used", async () => {
  using home = await installedHome({ install: null });
  const cwd = `${home.project}/src`;
  for (const folder of [cwd, `${home.project}/.git`]) Deno.mkdirSync(folder);
  const target = (project) => targetOf("claude-code", { env: home.env, project });
  const old = join(home.project, ".claude/settings.local.json");
  register({ ...target(home.project), file: old }, false);
  const ask = (...args) =>
    succeed(home.built([...args, "--host", "claude-code", "--project"], { cwd }));

  assert.match(await ask("install"), /moved out of/);
  const present = () => [old, `${home.project}/${SETTINGS}`, `${cwd}/.claude`].map(existsSync);
  assert.deepEqual(present(), [false, true, false]);
  const { hosts } = JSON.parse((await home.built(["doctor", "--json"], { cwd })).stdout);
  assert.deepEqual(hosts[0].registered.map(normalize), [join(home.project, SETTINGS)]);

  // Release 0.2.0 installed into the current folder.
  register(target(normalize(cwd)), false);
  await ask("uninstall");
  assert.deepEqual(present(), [false, false, false]);
});
