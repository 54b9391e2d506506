// The Wine tests also run both launchers, and compare the arguments that each gives Deno.

import assert from "node:assert/strict";
import { fillLauncher, LAUNCHER_VALUES } from "../../src/install/entry_points.ts";
import { ROOT } from "../support/home.ts";

const templateOf = (name) => Deno.readTextFileSync(`${ROOT}/hooks/${name}`);

Deno.test("both launchers take every entry point and flag from the one table", () => {
  // These two flags let the turn hook inspect its host, which launcher.sh does by itself.
  const own = { "launcher.sh": null, "launcher.cmd": ["--allow-ffi", "--preload"] };
  for (const [name, flags] of Object.entries(own)) {
    const template = templateOf(name);
    assert.deepEqual(template.match(/(?<![\w-])(--[a-z][\w-]+|-[A-Z]\b)/g), flags, name);
    const unused = Object.keys(LAUNCHER_VALUES).filter((key) => !template.includes(`@${key}@`));
    assert.deepEqual(unused, [], name);
    assert.doesNotMatch(fillLauncher(template), /@(?!DATA|PROGRAM|DENO)\w+@/, name);
  }
});
