// Dotfiles, generated settings, teams, profiles and managed machines.

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { list } from "../../src/base/files.ts";
import { REGISTRATIONS } from "../../src/hosts/registrations.ts";
import { claudeSession } from "../support/claude.ts";
import { exec, tempHome } from "../support/home.ts";
import { installedHome } from "../support/installed.ts";
import { posixTest, rootTest } from "../support/systems.ts";

const SETTINGS = ".claude/settings.json";
const CLAUDE = ["--host", "claude-code"];

async function problemsIn(home, env) {
  const { problems } = JSON.parse((await home.cli(["doctor", "--json"], { env })).stdout);
  return problems.map(({ cause, fix }) => `${cause}: ${fix}`).join("\n");
}

posixTest(
  "entries hold a full path on Windows",
  "settings synced to a machine with another home work there, and stay as they are",
  async () => {
    using first = await installedHome();
    using second = await installedHome({ name: "it's $other", install: ["--host", "codex"] });
    cpSync(`${first.dir}/.claude`, `${second.dir}/.claude`, { recursive: true });
    Deno.removeSync(first.data, { recursive: true });
    assert.match(await claudeSession(second).start(), /PLAIN_SPEAK/);
    assert.match((await second.cli(["install", ...CLAUDE])).stdout, /^Claude Code: already .*\n$/);
    for (const [host, { add }] of Object.entries(REGISTRATIONS)) {
      const [here, there] = [first, second].map(({ env }) => add("", { env, project: null }));
      assert.equal(here, there, host);
    }
  },
);

posixTest(
  "runs /bin/sh",
  "Cursor's command gets a payload that is appended as a here-document",
  async () => {
    using home = tempHome();
    Deno.chmodSync(home.write(".local/share/plain-speak/hook", "#!/bin/sh\ncat"), 0o755);
    for (const project of [null, home.project]) {
      const { hooks } = JSON.parse(REGISTRATIONS.cursor.add("", { env: home.env, project }));
      const [{ command }] = hooks.stop;
      for (const shell of ["sh", "bash", "zsh"]) {
        const run = (line, stdin) => exec(shell, ["-c", line], { env: home.vars, stdin });
        const appended = await run(`${command} <<'CURSOR_HOOK_EOF'\n{"a":"$b"}\nCURSOR_HOOK_EOF`);
        assert.equal(appended.stdout, '{"a":"$b"}\n', shell);
        assert.equal((await run(command, "{}")).stdout, "{}", shell);
      }
    }
  },
);

posixTest(
  "runs /bin/sh",
  "a read-only or generated file is named, in a dry run too, and --print is the way on",
  async () => {
    using home = await installedHome({ install: null });
    const stored = home.write("store/settings.json", "{}");
    Deno.chmodSync(stored, 0o444);
    Deno.mkdirSync(`${home.dir}/.claude`);
    Deno.symlinkSync(stored, `${home.dir}/${SETTINGS}`);
    home.write(".kimi-code/config.toml", "# From my dotfiles.\n# DO NOT EDIT\n");
    const printed = await home.built(["install", "--print", ...CLAUDE]);
    assert.ok(!existsSync(home.data));
    for (const more of [["--dry-run"], []]) {
      const { code, stderr } = await home.built(["install", "--host", "claude-code,kimi", ...more]);
      assert.equal(code, 2);
      assert.match(
        stderr,
        /read-only.*install --print --host claude-code\n.*generated.*--host kimi/,
      );
    }
    assert.equal(home.read(SETTINGS), "{}");

    Deno.removeSync(stored);
    Deno.writeTextFileSync(stored, printed.stdout, { mode: 0o444 });
    assert.equal((await home.cli(["install", ...CLAUDE])).code, 0);
    assert.match(await claudeSession(home).start(), /PLAIN_SPEAK/);
    assert.match((await home.cli(["uninstall"])).stderr, /read-only. Remove our entries/);
  },
);

posixTest(
  "makes symbolic links",
  "a file or folder in the Nix store is left alone, whatever its mode",
  async () => {
    using home = await installedHome({ install: null });
    home.write("nix/store/abc-files/settings.json", "{}");
    for (const folder of [".claude", ".codex"]) {
      Deno.symlinkSync("nix/store/abc-files", `${home.dir}/${folder}`);
    }
    const { code, stderr } = await home.built(["install", "--host", "claude-code,codex"]);
    assert.deepEqual([code, stderr.match(/it is generated.*--print/g).length], [2, 2]);
    assert.deepEqual(list(`${home.dir}/.codex`), ["settings.json"]);
    assert.equal(home.read(SETTINGS), "{}");
  },
);

rootTest("changes a file's owner", "an edited file keeps its owner", async () => {
  using home = await installedHome({ install: null });
  const file = home.write(SETTINGS, "{}");
  Deno.chownSync(file, 1234, 5678);
  for (const command of ["install", "uninstall"]) {
    assert.match((await home.built([command, ...CLAUDE])).stdout, /hooks (added|removed)/);
    assert.partialDeepStrictEqual(Deno.statSync(file), { uid: 1234, gid: 5678 });
  }
});

posixTest(
  "makes symbolic links",
  "a profile is purged whole, however it was spelt and if it shares a file",
  async () => {
    using home = await installedHome({ install: null });
    const mine = '{"hooks": { }}';
    home.write(SETTINGS, mine);
    Deno.mkdirSync(`${home.dir}/linked`);
    Deno.symlinkSync(`../${SETTINGS}`, `${home.dir}/linked/settings.json`);
    for (const profile of ["", "../linked", `${home.dir}/work/`, `${home.dir}/work`, "inside"]) {
      const env = { CLAUDE_CONFIG_DIR: profile };
      assert.equal((await home.built(["install", ...CLAUDE], { env })).code, 0);
    }
    await home.cli(["uninstall", "--purge"], { cwd: home.dir });
    assert.equal(home.read(SETTINGS), mine);
    const left = ["linked", "work", "project"].map((name) => list(`${home.dir}/${name}`));
    assert.deepEqual(left, [["settings.json"], [], []]);
  },
);

posixTest(
  "runs /bin/sh",
  "a team's install is in files that git commits, and is no fault beside one's own",
  async () => {
    using home = await installedHome();
    await home.cli(["install", "--project", "--host", "claude-code,devin"]);
    home.write(".config/git/ignore", "**/*.local.json\n");
    const { stdout } = await home.sh("git init -q && git ls-files --others --exclude-standard");
    assert.deepEqual(stdout.trim().split("\n"), [
      ".claude/settings.json",
      ".claude/skills/plain-speak/.claude-plugin/plugin.json",
      ".claude/skills/plain-speak/hooks/hooks.json",
      ".claude/skills/plain-speak/hooks/newest.json",
      ".devin/config.json",
    ]);
    assert.equal(await problemsIn(home), "");
  },
);

posixTest("makes symbolic links", "a project install stays in the project", async () => {
  using home = await installedHome();
  Deno.mkdirSync(`${home.dir}/elsewhere`);
  Deno.mkdirSync(`${home.project}/.claude`);
  Deno.symlinkSync("../../elsewhere", `${home.project}/.claude/skills`);
  Deno.mkdirSync(`${home.project}/.codex`);
  Deno.symlinkSync("../../elsewhere/new", `${home.project}/.codex/hooks.json`);
  const { code, stderr } = await home.cli(["install", "--project", "--host", "claude-code,codex"]);
  assert.equal(code, 2);
  assert.equal(stderr.match(/leads out of the project/g).length, 2);
  assert.deepEqual(list(`${home.dir}/elsewhere`), []);
  assert.match(
    (await home.cli(["install", "--project"], { cwd: home.dir })).stderr,
    /not a project/,
  );
});

posixTest(
  "runs /bin/sh",
  "doctor sees managed policy, a second profile and a version that is too old",
  async () => {
    using home = await installedHome();
    home.write("policy/managed-settings.json", { allowManagedHooksOnly: true });
    const managed = { CLAUDE_CODE_MANAGED_SETTINGS_PATH: `${home.dir}/policy` };
    assert.match(await problemsIn(home, managed), /policy blocks our hooks.*allowManagedHooksOnly/);
    home.write("policy/managed-settings.d/10-team.json", {
      allowManagedHooksOnly: false,
      strictKnownMarketplaces: [],
    });
    assert.match(await problemsIn(home, managed), /^.*policy blocks our plugin folder.*$/);

    home.write(".claude-work/.claude.json", {});
    const [, fix] = /not set up in the profile .*: run (.*)/.exec(await problemsIn(home));
    await home.sh(fix, { env: { PATH: `${home.dir}/.local/bin:${home.vars.PATH}` } });
    assert.equal(await problemsIn(home), "");
    assert.match((await home.cli(["doctor"])).stdout, /\.claude-work\/settings\.json/);

    Deno.chmodSync(home.write("bin/claude", "#!/bin/sh\necho '2.1.99 (Claude Code)'"), 0o755);
    const env = { PATH: `${home.dir}/bin:${home.vars.PATH}` };
    assert.doesNotMatch((await home.cli(["install"], { env })).stdout, /updated|Wrote/);
    assert.match(await problemsIn(home, env), /^.*2\.1\.99.* too old for redrawing the card.*$/);
  },
);

Deno.test("doctor sees the managed policy of Gemini CLI and Qwen Code", async () => {
  using home = await installedHome({ install: ["--host", "gemini,qwen"] });
  const env = {
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: home.write("gemini.json", { hooksConfig: { enabled: true } }),
    QWEN_CODE_SYSTEM_SETTINGS_PATH: home.write("qwen.json", { disableAllHooks: false }),
  };
  assert.equal(await problemsIn(home, env), "");
  home.write("gemini.json", '// From IT\n{ "hooksConfig": { "enabled": false } }');
  home.write("qwen.json", '\ufeff{ "disableAllHooks": true }');
  assert.match(
    await problemsIn(home, env),
    /^Gemini.*policy blocks.*hooksConfig.enabled.*\nQwen.*policy blocks.*disableAllHooks.*$/,
  );
});
