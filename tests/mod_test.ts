import assert from "node:assert/strict";
import * as mod from "../mod.ts";
import { exec, ROOT, tempHome } from "./support/home.ts";
import { WITH_CARD } from "./support/replies.ts";
import { posixTest } from "./support/systems.ts";

Deno.test("the public surface is exactly this", () => {
  assert.deepEqual(Object.keys(mod).sort(), [
    "LADDER",
    "MAX_REPLY_BYTES",
    "REPAIR_REQUESTS",
    "directive",
    "formatCard",
    "isRealProse",
    "judgeAnswer",
    "processReply",
    "viewTurn",
  ]);
});

posixTest(
  "makes symbolic links",
  "a clone can be imported from another folder, without its import map",
  async () => {
    using home = tempHome();
    Deno.symlinkSync(ROOT, `${home.project}/clone`);
    home.write(
      "project/use.ts",
      `import { processReply } from "./clone/mod.ts";
    console.log(processReply(${JSON.stringify(WITH_CARD)}).reason);`,
    );
    const { stdout, stderr } = await exec(Deno.execPath(), ["run", "--no-config", "use.ts"], {
      env: home.vars,
      cwd: home.project,
    });
    assert.equal(stdout, "marked\n", stderr);
  },
);
