// The two ways to install on a Windows machine that has Node but no Deno.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { exec, ROOT } from "../support/home.ts";
import { approveCodexHooks } from "./agents.ts";
import {
  cloneForWindows,
  DENO,
  NODE_FOLDER,
  NPM_CACHE,
  PROFILE,
  startWindows,
  succeed,
} from "./wine.ts";

Deno.test("Windows with only Node", async (test) => {
  await using windows = await startWindows();
  windows.write(".codex/config.toml", "");
  cpSync(NPM_CACHE, `${windows.dir}/npm-cache`, { recursive: true });
  const prefix = `${PROFILE}\\npm`;
  const folders = windows.vars.PATH.split(";").filter((folder) => !DENO.startsWith(folder));
  const env = {
    PATH: [...folders, NODE_FOLDER, prefix].join(";"),
    npm_config_cache: `${PROFILE}\\npm-cache`,
    npm_config_prefix: prefix,
    npm_config_offline: "true",
  };
  const cmd = (line, options) => succeed(windows.cmd(line, { env, ...options }));

  async function assertWorks() {
    const { hosts, problems } = JSON.parse(await cmd("plain-speak doctor --json"));
    assert.deepEqual([hosts.map(({ runs }) => runs), problems], [[true, true], []]);
  }

  await test.step("the README's command sets up both agents, and a purge removes it all", async () => {
    await cloneForWindows(`${windows.dir}/clone`);
    await cmd(`npx -y deno@${Deno.version.deno} task setup`, { cwd: `${PROFILE}\\clone` });
    Deno.removeSync(`${windows.dir}/clone`, { recursive: true });
    approveCodexHooks(windows);
    await assertWorks();
    await cmd("plain-speak uninstall --purge");
  });

  await test.step("the npm package installs, and its command keeps the user's words", async () => {
    const pack = ["task", "--quiet", "pack", windows.dir];
    const tarball = await succeed(
      exec(Deno.execPath(), pack, { env: Deno.env.toObject(), cwd: ROOT }),
    );
    await cmd(`npm install --global ${basename(tarball.trim())}`, { cwd: PROFILE });
    await cmd("plain-speak install");
    approveCodexHooks(windows);
    await assertWorks();
    for (const command of ["plain-speak", "plain-speak.cmd"]) {
      const words = `${command}&R^D%OS%`;
      await windows.powershell(`${command} config skipPhrases '${words}'`, { env });
      assert.deepEqual(JSON.parse(await cmd("plain-speak config --json")).skipPhrases.value, [
        words,
      ]);
    }
  });
});
