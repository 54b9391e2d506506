import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { list } from "../../src/base/files.ts";
import { directive } from "../../src/turn/wording.ts";
import { copyCheckout } from "../support/checkout.ts";
import { claudeSession } from "../support/claude.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, WITH_CARD } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";

const DENO_DIR = Deno.env.get("DENO_DIR");

async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout.trim();
}

const USES_LIBRARY = `import { type Card, processReply, type TurnView } from "plain-speak";
const card: Card | null = processReply("").card;
// @ts-expect-error: the types are real ones.
const wrong: number = card?.tldr, turn: TurnView = {};`;

Deno.test("the npm package is a library, installs with only Node, and its hooks outlive it", async () => {
  using home = tempHome();
  const run = (command, env) =>
    succeed(exec("/usr/bin/env", command, { env: { ...home.vars, ...env }, cwd: ROOT }));
  const tarball = await run([Deno.execPath(), "task", "--quiet", "pack", home.dir], { DENO_DIR });
  const prefix = `${home.dir}/npm`;
  const npm = { PATH: Deno.env.get("PATH"), npm_config_cache: `${ROOT}/.cache/npm` };

  const inProject = (program, ...args) =>
    succeed(exec(program, args, { env: { ...home.vars, ...npm, DENO_DIR }, cwd: home.project }));
  home.write("project/package.json", { type: "module" });
  await inProject("npm", "install", "--offline", tarball);
  assert.equal(await inProject("find", ".", "-name", "deno*"), "", "the library needs no Deno");
  const script = `import { processReply } from "plain-speak";
    console.log(processReply(${JSON.stringify(WITH_CARD)}).reason);`;
  assert.equal(await inProject("node", home.write("project/use.js", script)), "marked");
  await inProject(Deno.execPath(), "check", "--all", home.write("project/typed.ts", USES_LIBRARY));

  // In a project, the command fetches Deno on first use, and keeps that out of its own output.
  const local = { ...npm, npm_config_offline: "true" };
  const command = `${home.project}/node_modules/.bin/plain-speak`;
  const failed = await exec(command, ["directive"], {
    env: { ...home.vars, ...local, npm_config_cache: `${home.dir}/empty` },
  });
  assert.deepEqual([failed.code, failed.stdout], [1, ""]);
  assert.match(failed.stderr, /could not download Deno/);
  assert.equal(await run([command, "directive"], local), directive());

  await run(["npm", "install", "--global", "--offline", `--prefix=${prefix}`, tarball], npm);
  Deno.symlinkSync(await run(["node", "-p", "process.execPath"], npm), `${prefix}/bin/node`);
  await run(["plain-speak", "install", "--host", "claude-code"], { PATH: `${prefix}/bin` });
  assert.match(await run(["plain-speak", "demo"], { PATH: `${prefix}/bin` }), /Answer questions/);
  assert.ok(!existsSync(`${home.dir}/.local/bin/plain-speak`), "it would hide npm's upgrades");

  Deno.removeSync(prefix, { recursive: true });
  home.sh = (command, { env, stdin }) =>
    exec("/bin/sh", ["-c", command], { env: { HOME: home.dir, ...env }, stdin });
  assert.equal(await claudeSession(home).start(), directive());
});

Deno.test("a clone can be deleted after setup, and a second setup upgrades a running session", async () => {
  await using agent = startAgent("claude-code");
  const { home, model } = agent;
  async function setUpFrom(change) {
    const clone = copyCheckout(`${home.dir}/clone`);
    change?.(clone);
    await succeed(agent.exec(["deno", "task", "setup"], { cwd: clone, env: { DENO_DIR } }));
    Deno.removeSync(clone, { recursive: true });
  }
  await setUpFrom();
  const settings = home.read(".claude/settings.json");
  const screen = await agent.open();
  model.queue(WITH_CARD);
  await screen.ask("First");

  await setUpFrom((clone) => {
    const file = `${clone}/src/turn/wording.ts`;
    Deno.writeTextFileSync(
      file,
      Deno.readTextFileSync(file).replace("end your final", "close your final"),
    );
  });
  model.queue(PLAIN, CARD);
  await screen.ask("Second");
  assert.match(model.requests[1].newText, /close your final/);
  assert.equal(home.read(".claude/settings.json"), settings);
  assert.deepEqual(recordsIn(home.state).decisions.map(({ reason }) => reason), [
    "marked",
    "repaired",
  ]);
  assert.equal(list(`${home.dir}/.local/share/plain-speak/program`).length, 2);
  assert.match(
    await succeed(agent.exec([`${home.dir}/.local/bin/plain-speak`, "show"])),
    /one receipt/,
  );
});
