// Adding a host takes one folder and two lines, as CONTRIBUTING.md says.

import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { list } from "../../src/base/files.ts";
import { HOST_IDS } from "../../src/transcript/model.ts";
import { copyCheckout } from "../support/checkout.ts";
import { exec, ROOT } from "../support/home.ts";
import { installedHome } from "../support/installed.ts";
import { TLDR, WITH_CARD } from "../support/replies.ts";

function edit(path, change) {
  Deno.writeTextFileSync(path, change(Deno.readTextFileSync(path)));
}

Deno.test("a copy of one host's folder, with two lines more, is a host that works", async () => {
  using home = await installedHome({ install: null });
  const source = copyCheckout(`${home.dir}/source`);
  const folder = `${source}/src/hosts/eleventh`;
  cpSync(`${source}/src/hosts/qwen`, folder, { recursive: true });
  for (const name of list(folder)) {
    edit(
      `${folder}/${name}`,
      (text) => text.replace(/(?<=["./])qwen\b(?!\/\w+\.ts)/g, "eleventh"),
    );
  }
  edit(
    `${source}/src/transcript/model.ts`,
    (text) => text.replace("const HOST_NAMES = {", '$&\n  eleventh: "Eleventh CLI",'),
  );
  edit(
    `${source}/src/hosts/reader_list.ts`,
    (text) => `${text}export { reader as eleventh } from "./eleventh/reader.ts";\n`,
  );

  const env = { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") };
  const setup = ["task", "setup", "--host", "eleventh"];
  const { stdout, stderr } = await exec(Deno.execPath(), setup, { env, cwd: source });
  assert.match(stdout, /Eleventh CLI: hooks added/, stderr);
  const { command } = JSON.parse(home.read(".eleventh/settings.json")).hooks.Stop[0].hooks[0];
  const stop = { hook_event_name: "Stop", session_id: "s1", last_assistant_message: WITH_CARD };
  await home.sh(command, { stdin: JSON.stringify(stop), env: { PLAIN_SPEAK: "on" } });
  const record = JSON.parse((await home.cli(["tail", "--json"])).stdout);
  assert.partialDeepStrictEqual(record, { host: "eleventh", card: { tldr: TLDR } });
  assert.match((await home.cli(["show", "s1"])).stdout, /Eleventh CLI/);
  assert.match((await home.cli(["doctor"])).stdout, /Eleventh CLI +set up, working, last used/);
});

Deno.test("only those two files list the hosts", () => {
  const isShared = (path) => /\.tsx?$/.test(path) && !HOST_IDS.includes(path.split("/")[1]);
  const lists = readdirSync(`${ROOT}/src`, { recursive: true }).map((path) =>
    path.replaceAll("\\", "/")
  ).filter(isShared).filter((path) => {
    const code = Deno.readTextFileSync(`${ROOT}/src/${path}`);
    const named = HOST_IDS.filter((id) => new RegExp(`["/]${id}["/]|^ +${id}:`, "m").test(code));
    // A file may name the few hosts that have some optional feature.
    return named.length > HOST_IDS.length / 2;
  });
  assert.deepEqual(lists.sort(), ["hosts/reader_list.ts", "transcript/model.ts"]);
});

/** The files that a module imports, directly or not. `lazy` follows `import()` as well. */
async function importsOf(path, { lazy }) {
  const { stdout } = await exec(Deno.execPath(), ["info", "--json", path], {
    env: Deno.env.toObject(),
    cwd: ROOT,
  });
  const { roots, modules } = JSON.parse(stdout);
  const found = new Set(roots);
  for (const specifier of found) {
    const { dependencies = [] } = modules.find((module) => module.specifier === specifier) ?? {};
    for (const { code, isDynamic } of dependencies) {
      if (code && (lazy || !isDynamic)) found.add(code.specifier);
    }
  }
  return [...found];
}

Deno.test("a hook never imports a settings editor, and imports a reader only on demand", async () => {
  const isEditor = (path) => /\/(registration|\w+_hooks)\.ts$/.test(path);
  const isReader = (path) => /\/reader\.ts$/.test(path);
  const [hook, ...adapters] = [
    "hooks/turn.ts",
    ...HOST_IDS.map((id) => `src/hosts/${id}/adapter.ts`),
  ];
  assert.ok((await importsOf(hook, { lazy: true })).some(isReader));
  assert.ok((await importsOf("src/hosts/qwen/registration.ts", { lazy: false })).some(isEditor));
  for (const path of [hook, ...adapters]) {
    assert.deepEqual((await importsOf(path, { lazy: true })).filter(isEditor), [], path);
    assert.deepEqual((await importsOf(path, { lazy: false })).filter(isReader), [], path);
  }
});
