import assert from "node:assert/strict";
import { readUserFile } from "../../../src/base/user_file.ts";
import { peek } from "../../../src/hosts/shared/settings/peek.ts";
import { setUpAnswering, undoAnswering } from "../../../src/install/answering.ts";
import { tempHome } from "../../support/home.ts";

const reporter = { dryRun: false, print() {}, attempt: (_path, change) => (change(), true) };

Deno.test("undoing Copilot CLI's setup restores its settings, even after two setups", async () => {
  const files = [
    null,
    '{ "experimental": true }',
    '{ "experimental": false }',
    '\ufeff{\r\n\t// Mine\r\n\t"beep": false\r\n}\r\n',
  ];
  for (const saved of files) {
    using home = tempHome();
    const path = `${home.dir}/.copilot/settings.json`;
    if (saved) home.write(".copilot/settings.json", saved);
    for (const _ of [1, 2]) await setUpAnswering(home.env, ["copilot"], reporter);
    assert.equal(peek(path).experimental, true);
    assert.deepEqual(await undoAnswering(home.env, [], reporter), [true]);
    assert.equal(readUserFile(path), saved);
    assert.deepEqual(await undoAnswering(home.env, [], reporter), []);
  }
});

Deno.test("a settings file that does not parse stops the setup before any change", async () => {
  using home = tempHome();
  home.write(".copilot/settings.json", "{ oops");
  await assert.rejects(setUpAnswering(home.env, ["copilot"], reporter));
  assert.deepEqual([...Deno.readDirSync(`${home.dir}/.copilot`)].map(({ name }) => name), [
    "settings.json",
  ]);
  assert.deepEqual(await undoAnswering(home.env, [], reporter), []);
});
