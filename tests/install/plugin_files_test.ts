import assert from "node:assert/strict";
import {
  LONG_KNOWN_EVENTS,
  NEWER_EVENTS,
  NEWEST_EVENTS,
} from "../../src/hosts/claude-code/registration.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";

const read = (path) => JSON.parse(Deno.readTextFileSync(`${ROOT}/${path}`));

Deno.test("the plugin has the project's version, and the events that install registers", () => {
  const { version, hooks } = read(".claude-plugin/plugin.json");
  assert.equal(version, read("deno.json").version);
  const wordOf = ([event, [group]]) => [event, /plugin\.sh" (\w+)/.exec(group.hooks[0].command)[1]];
  assert.deepEqual(
    hooks.map((file) => Object.fromEntries(Object.entries(read(file).hooks).map(wordOf))),
    [LONG_KNOWN_EVENTS, NEWER_EVENTS, NEWEST_EVENTS],
  );
  // On Windows, Codex runs `commandWindows` and Copilot CLI runs `powershell`.
  for (const entry of hooks.flatMap((file) => Object.entries(read(file).hooks))) {
    const { commandWindows, powershell } = entry[1][0].hooks[0];
    assert.ok(commandWindows.includes(`plugin.cmd" ${wordOf(entry)[1]};`), entry[0]);
    assert.equal(powershell, commandWindows);
  }
});

posixTest(
  "runs /bin/sh",
  "a plugin that cannot be built says so to a reader, and nothing to a script",
  async () => {
    using home = tempHome();
    const start = (attended) =>
      exec("/bin/sh", [`${ROOT}/hooks/plugin.sh`, "start"], {
        env: {
          ...home.vars,
          CLAUDE_PLUGIN_ROOT: home.project,
          CLAUDE_CODE_SESSION_ATTENDED: attended,
        },
      });
    assert.match(JSON.parse((await start("1")).stdout).systemMessage, /needs Deno/);
    assert.deepEqual(await start("0"), { code: 0, stdout: "", stderr: "" });
  },
);
