// macOS's side of `go`, against stand-ins. tests/e2e/go_test.ts has the real Linux terminals.

import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { TAB_SCRIPTS } from "../../src/platform/terminals/darwin.ts";
import { variablesInPsLine } from "../../src/platform/terminals/processes.ts";

Deno.test("variables are read from a line of ps -E, with the spaces in their values", () => {
  const line = "claude --resume x PATH=/My Apps/bin:/bin EMPTY= TERM_PROGRAM=iTerm.app\n";
  assert.deepEqual(variablesInPsLine(line), {
    PATH: "/My Apps/bin:/bin",
    EMPTY: "",
    TERM_PROGRAM: "iTerm.app",
  });
});

Deno.test("the scripts for Terminal and iTerm2 select only the tab with the device", () => {
  for (const script of Object.values(TAB_SCRIPTS)) {
    const selected = new Set();
    const tab = (device) => ({
      tty: () => device,
      sessions: () => [tab(device)],
      select: () => selected.add(device),
      set selected(_) {
        selected.add(device);
      },
    });
    const window = (...devices) => ({ tabs: () => devices.map(tab), select() {} });
    const app = { windows: () => [window("a"), window("b", "c")], activate() {} };
    const run = (device) =>
      runInNewContext(`${script}\nrun(["${device}"])`, { Application: () => app });
    assert.deepEqual([run("none"), run("c"), [...selected]], [undefined, "found", ["c"]]);
  }
});
