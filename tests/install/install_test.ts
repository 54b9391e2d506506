import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { list } from "../../src/base/files.ts";
import { directive } from "../../src/turn/wording.ts";
import { launcherPath } from "../../src/hosts/shared/settings/command.ts";
import { claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

const SETTINGS = ".claude/settings.json";
const PLUGIN = ".claude/skills/plain-speak";
const THEIRS =
  '{\r\n\t"model": "opus",\r\n\t"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}], "Interrupt": []}\r\n}';

posixTest(
  "makes symbolic links",
  "twice is once, and uninstall gives back the bytes, the mode and the link",
  async () => {
    using home = await installedHome({ install: null });
    const real = home.write("dotfiles/claude.json", THEIRS);
    Deno.chmodSync(real, 0o640);
    Deno.mkdirSync(`${home.dir}/.claude`);
    Deno.symlinkSync("../dotfiles/claude.json", `${home.dir}/${SETTINGS}`);
    assert.match((await home.built(["install"])).stdout, /Claude Code: hooks added/);
    const once = home.read(SETTINGS);
    assert.equal(JSON.parse(once).hooks.Stop[0].hooks[0].command, "mine");
    assert.match((await home.cli(["install"])).stdout, /already set up/);
    assert.equal(home.read(SETTINGS), once);
    await home.cli(["uninstall"]);
    assert.equal(home.read("dotfiles/claude.json"), THEIRS);
    assert.equal(Deno.statSync(real).mode & 0o777, 0o640);
    assert.ok(Deno.lstatSync(`${home.dir}/${SETTINGS}`).isSymlink);
  },
);

Deno.test("what the user changed since the install survives an upgrade and the uninstall", async () => {
  using home = await installedHome();
  home.write(
    SETTINGS,
    home.read(SETTINGS).replace("{", '{\n  "theme": "dark",').replace(
      '"timeout": 10',
      '"timeout": 3',
    ),
  );
  await home.cli(["install"]);
  await home.cli(["uninstall"]);
  assert.equal(home.read(SETTINGS), '{\n  "theme": "dark"\n}\n');
});

posixTest(
  "uses Unix permissions",
  "a file that the host could not read, or that is read-only, is left alone",
  async () => {
    using home = await installedHome({ install: null });
    const utf16 = new Uint8Array([255, 254, 123, 0, 125, 0]);
    for (
      const [content, cause, mode] of [['{"a": 1', /line 1/], ["// c\n{}", /a comment/], [
        utf16,
        /UTF-8/,
      ], ["{}", /read-only/, 0o444]]
    ) {
      const file = home.write(SETTINGS, content);
      Deno.chmodSync(file, mode ?? 0o600);
      const before = Deno.readFileSync(file);
      const { code, stderr } = await home.built(["install"]);
      assert.equal(code, 2);
      assert.match(stderr, /^plain-speak: left .* alone: .*\n$/);
      assert.match(stderr, cause);
      assert.deepEqual(Deno.readFileSync(file), before);
    }
  },
);

Deno.test("newer events go in a plugin folder, which is replaced and removed only if ours", async () => {
  using home = await installedHome();
  const events = (path) => Object.keys(JSON.parse(home.read(path)).hooks).sort().join();
  assert.equal(events(SETTINGS), "SessionEnd,SessionStart,Stop,UserPromptSubmit");
  home.write(`${PLUGIN}/hooks/.DS_Store`, "");
  await home.cli(["uninstall"]);
  assert.equal((await home.cli(["install"])).code, 0);
  Deno.removeSync(`${home.dir}/${PLUGIN}/hooks/.DS_Store`);

  home.write(`${PLUGIN}/hooks/hooks.json`, "damaged");
  home.write(`${PLUGIN}/notes.md`, "mine");
  await home.cli(["install"]);
  assert.match(events(`${PLUGIN}/hooks/hooks.json`), /PermissionRequest.*StopFailure/);
  assert.equal(events(`${PLUGIN}/hooks/newest.json`), "Interrupt");
  await home.cli(["uninstall"]);
  assert.deepEqual(list(`${home.dir}/${PLUGIN}`), ["notes.md"]);

  // A clone of this project has the same name, and files of the same names.
  home.write(`${PLUGIN}/.claude-plugin/plugin.json`, { name: "plain-speak" });
  home.write(`${PLUGIN}/hooks/hooks.json`, "theirs");
  const { code, stderr } = await home.cli(["install"]);
  assert.equal(code, 2);
  assert.match(stderr, /left .*skills.plain-speak alone/);
  await home.cli(["uninstall", "--purge"]);
  assert.equal(home.read(`${PLUGIN}/hooks/hooks.json`), "theirs");
});

Deno.test("a dry run writes nothing, and with no agent the install points to the demo", async () => {
  using home = await installedHome({ install: null });
  home.vars.PATH = home.vars.PATH.split(":")[0];
  assert.match(
    (await home.built(["install", "--dry-run", "--host", "claude-code"])).stdout,
    /would add/,
  );
  assert.deepEqual(list(home.dir).filter((name) => name !== ".cache"), ["project"]);
  const { code, stderr } = await home.built(["install"]);
  assert.equal(code, 0);
  assert.match(stderr, /not on your PATH[^]*No agent.* was found[^]*plain-speak\S* demo/);
});

Deno.test("a project's entries name no path of this machine, and work", async () => {
  using home = await installedHome({ install: ["--host", "claude-code", "--project"] });
  for (const path of [SETTINGS, `${PLUGIN}/hooks/hooks.json`, `${PLUGIN}/hooks/newest.json`]) {
    const text = home.read(`project/${path}`);
    assert.ok(!text.includes(home.dir));
    home.write(path, text);
  }
  assert.equal(await claudeSession(home).start(), directive());
});

Deno.test("a purge leaves nothing of ours, in projects either, and nothing else is taken", async () => {
  using home = await installedHome();
  await home.cli(["install", "--project"]);
  await claudeSession(home).stop(WITH_CARD);
  home.write(".local/state/plain-speak/notes.txt", "mine");
  assert.equal((await home.cli(["uninstall", "--purge"], { cwd: home.dir })).code, 0);
  for (
    const path of [
      ".claude",
      "project/.claude",
      ".local/bin/plain-speak",
      ".local/share/plain-speak",
    ]
  ) {
    assert.ok(!existsSync(`${home.dir}/${path}`), path);
  }
  assert.deepEqual(list(home.state), ["notes.txt"]);
});

Deno.test("doctor is content with a good install, and gives a fix for each problem", async () => {
  using home = await installedHome();
  await claudeSession(home).start();
  const good = await home.cli(["doctor"]);
  assert.equal(good.code, 0, good.stdout);
  assert.match(good.stdout, /Claude Code +set up, working, last used \d{4}/);

  await home.cli(["install", "--project"]);
  home.write(SETTINGS, { ...JSON.parse(home.read(SETTINGS)), disableAllHooks: true });
  home.write("project/.plain-speak.json", { display: "crad", emojis: false });
  Deno.removeSync(launcherPath(home));
  const { code, stdout } = await home.cli(["doctor", "--json"]);
  const { hosts, settings, problems } = JSON.parse(stdout);
  assert.equal(code, 1);
  assert.partialDeepStrictEqual(hosts[0], { host: "claude-code", twice: false, runs: false });
  assert.deepEqual(settings.emojis, {
    value: false,
    source: `${home.project}/.plain-speak.json`,
  });
  assert.match(
    problems.map(({ cause }) => cause).join(),
    /cannot start.*switched off.*"card"/,
  );
  assert.ok(problems.every(({ fix }) => fix));
});

Deno.test("a user's hook that looks like ours, or adds to ours, is theirs", async () => {
  using home = await installedHome();
  const ours = claudeSession(home).command("Stop");
  const commands = [
    "python3 ~/scripts/plain-speak/hook.py --notify",
    `${ours}; afplay ding.aiff`,
    `'/bin/log' && ${ours}`,
  ];
  const theirs = {
    env: { KEY: "sk-secret" },
    hooks: { Stop: [{ hooks: commands.map((command) => ({ command })) }] },
  };
  home.write(SETTINGS, theirs);
  await home.cli(["install"]);
  assert.deepEqual(JSON.parse(home.read(SETTINGS)).hooks.Stop[0], theirs.hooks.Stop[0]);
  const [receipt] = list(`${home.data}/receipts`);
  assert.doesNotMatch(Deno.readTextFileSync(`${home.data}/receipts/${receipt}`), /sk-secret/);
  home.write(".gemini/settings.json", "{ broken, and never ours");
  assert.equal((await home.cli(["uninstall", "--purge"])).code, 0);
  assert.equal(home.read(SETTINGS), JSON.stringify(theirs));
});
