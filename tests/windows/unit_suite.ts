// Runs `deno task test` under Wine. It takes about ten minutes, so it has a task of its own.

import assert from "node:assert/strict";
import { cloneForWindows, DENO, PROFILE, startWindows } from "./wine.ts";

Deno.test("the unit tests pass on Windows, in a clone with CRLF line ends", async () => {
  await using windows = await startWindows();
  await cloneForWindows(`${windows.dir}/clone`);
  const { code, stdout, stderr } = await windows.run(DENO, ["task", "test"], {
    cwd: `${PROFILE}\\clone`,
    // Wine starts programs slowly, so only one test file runs for each core.
    env: { DENO_JOBS: String(navigator.hardwareConcurrency) },
    timeoutMs: 40 * 60_000,
  });
  assert.equal(code, 0, stdout.replace(/^.* \.\.\. ok .*\n/gm, "") + stderr);
  console.log("Under Wine:", stdout.match(/^ok \| (.*)/m)[1]);
});
