// The installed command, in the places and conditions that have broken other hook plugins.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { list } from "../../src/base/files.ts";
import { directive, REMINDER, REPAIR_REQUESTS } from "../../src/turn/wording.ts";
import { ATTENDED, claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { CARD, PLAIN, TLDR } from "../support/replies.ts";
import { IS_WINDOWS, posixTest } from "../support/systems.ts";

async function assertWorks(home, session = "s1", env = {}) {
  const claude = claudeSession(home, { session, env: { ...ATTENDED, ...env } });
  assert.equal(await claude.start(), directive());
  assert.equal(await claude.prompt(), REMINDER);
  assert.equal(await claude.stop(PLAIN), REPAIR_REQUESTS["missing-card"]);
  assert.match(await claude.display({ index: 0, final: true, delta: CARD }), /💾/);
  assert.equal(await claude.stop(CARD, { stop_hook_active: true }), null);
  const records = home.records().outputs.filter((record) => record.session === session);
  assert.deepEqual(records.map(({ reply, card }) => [reply, card.tldr]), [[PLAIN, TLDR]]);
}

async function assertSilent(home) {
  const claude = claudeSession(home);
  assert.deepEqual([await claude.start(), await claude.prompt(), await claude.stop(PLAIN)], [
    null,
    null,
    null,
  ]);
}

Deno.test("a home with a space, quotes, a comma and a dollar sign, and a bare PATH", async () => {
  const name = `it's "my" $HOME, \`x\` 100% #é`;
  // Windows allows no double quote in a name, and Wine drops a percent sign from a batch file's path.
  using home = await installedHome({ name: IS_WINDOWS ? name.replace(/["%]/g, "") : name });
  await assertWorks(home, "s1", { PATH: "" });
  assert.match((await home.cli(["log"], { env: { PATH: "" } })).stdout, /repaired/);
});

/** Installs with a link to Deno on PATH, then points that link at a script that runs `first`. */
async function upgradeRuntime(home, first) {
  const link = `${home.dir}/bin/deno`;
  Deno.mkdirSync(`${home.dir}/bin`);
  Deno.symlinkSync(Deno.execPath(), link);
  home.vars.PATH = `${home.dir}/bin`;
  await home.built(["install", "--host", "claude-code"]);
  home.vars.PATH = "";
  const upgraded = home.write("v2/deno", `#!/bin/sh\n${first}\nexec '${Deno.execPath()}' "$@"\n`);
  Deno.chmodSync(upgraded, 0o755);
  Deno.removeSync(link);
  Deno.symlinkSync(upgraded, link);
  return upgraded;
}

posixTest("runs /bin/sh", "a later Deno that rejects our V8 flags", async () => {
  using home = await installedHome({ install: null });
  await upgradeRuntime(home, "case $* in *--v8-flags*) exit 1 ;; esac");
  await assertWorks(home);
});

posixTest("runs /bin/sh", "the runtime upgraded behind its link, and then gone", async () => {
  using home = await installedHome({ install: null });
  const upgraded = await upgradeRuntime(home, ': >"$HOME/ran"');
  await assertWorks(home);
  assert.ok(existsSync(`${home.dir}/ran`));
  Deno.removeSync(upgraded);
  await assertSilent(home);
});

posixTest("runs /bin/sh", "a runtime that is on no lasting path is copied", async () => {
  using home = await installedHome({ install: null });
  home.vars.PATH = "";
  await home.built(["install", "--host", "claude-code"]);
  assert.ok(home.read(".local/share/plain-speak/hook").includes(`${home.data}/runtime/deno`));
  await assertWorks(home);
});

Deno.test("the program deleted, in part or whole", async () => {
  using home = await installedHome();
  for (const path of [`${home.data}/program`, home.data]) {
    Deno.removeSync(path, { recursive: true });
    await assertSilent(home);
  }
});

posixTest(
  "Windows cannot delete a cache that is in use",
  "Deno's cache deleted, or unwritable",
  async () => {
    using home = await installedHome();
    await assertWorks(home);
    Deno.removeSync(`${home.data}/cache`, { recursive: true });
    await assertWorks(home, "s2", { DENO_DIR: "/dev/null/cache" });
    Deno.removeSync(`${home.data}/cache`, { recursive: true });
    // Modes do not bind root; a file in the folder's place binds everyone.
    Deno.writeTextFileSync(`${home.data}/cache`, "");
    await assertWorks(home, "s3");
  },
);

Deno.test("a project and a home with broken files and variables of their own", async () => {
  using home = await installedHome();
  for (const name of ["deno.json", "package.json", "deno.lock", ".npmrc", "tsconfig.json"]) {
    home.write(`project/${name}`, "{ broken");
    home.write(name, "{ broken");
  }
  const before = list(home.project);
  await assertWorks(home, "s1", {
    NODE_OPTIONS: "--require=./missing.js",
    DENO_V8_FLAGS: "--bad",
  });
  assert.deepEqual(list(home.project), before);
  assert.equal((await home.cli(["log"])).code, 0);
});

Deno.test("a session id that looks like a path stays inside the state folder", async () => {
  using home = await installedHome();
  const before = list(home.dir);
  await assertWorks(home, "../../../../../escaped");
  assert.deepEqual([list(home.dir), list(`${home.dir}/.local/state`)], [before, ["plain-speak"]]);
});

posixTest(
  "runs /bin/sh",
  "a full or unwritable state folder: the agent is told, but never asked",
  async () => {
    using full = await installedHome();
    const { sh } = full;
    full.sh = (command, more) => sh(`trap '' XFSZ; ulimit -f 0; ${command}`, more);
    using blocked = await installedHome();
    blocked.write(".local/state/plain-speak", "not a folder");
    for (const home of [full, blocked]) {
      const claude = claudeSession(home);
      assert.deepEqual([await claude.start(), await claude.prompt()], [directive(), REMINDER]);
      assert.equal(await claude.stop(PLAIN), null);
      assert.equal(await claude.display({ index: 0, delta: `${PLAIN}\n[[PLAIN_SPEAK]]\n` }), null);
    }
    assert.match((await blocked.cli(["doctor"])).stdout, /records cannot be written/);
  },
);

Deno.test("when only the once-only mark cannot be written, the reply is still recorded", async () => {
  using home = await installedHome();
  home.write(".local/state/plain-speak/sessions", "not a folder");
  assert.equal(await claudeSession(home).stop(PLAIN), null);
  const { outputs, decisions } = home.records();
  assert.deepEqual(outputs.map(({ reply, pending }) => [reply, pending]), [[PLAIN, false]]);
  assert.deepEqual(decisions.map(({ reason }) => reason), ["cannot-mark", "hook-error"]);
  assert.match((await home.cli(["doctor"])).stdout, /1 hook run failed/);
});

posixTest(
  "runs /bin/sh",
  "a disk that fills up in mid-message lets go of what was held back",
  async () => {
    using home = await installedHome();
    const claude = claudeSession(home);
    assert.equal(await claude.display({ index: 0, delta: "[[PLAIN_SPEAK]]\n## Latest\n" }), "");
    const { sh } = home;
    home.sh = (command, more) => sh(`trap '' XFSZ; ulimit -f 0; ${command}`, more);
    assert.equal(await claude.display({ index: 1, delta: "One\n" }), "## Latest\nOne\n");
    assert.equal(await claude.display({ index: 2, delta: "Two", final: true }), null);
  },
);

Deno.test("a PLAIN_SPEAK_HOME with a tilde that no shell expanded is under the home", async () => {
  using home = await installedHome({ env: { PLAIN_SPEAK_HOME: "~/records" } });
  await claudeSession(home).stop(PLAIN);
  assert.match(home.read("records/decisions.jsonl"), /in_flight/);
  assert.match((await home.cli(["log"])).stdout, /in_flight/);
});
