import assert from "node:assert/strict";
import * as mod from "../mod.ts";
import manifest from "../deno.json" with { type: "json" };
import { exec, ROOT, tempHome } from "./support/home.ts";
import { WITH_CARD } from "./support/replies.ts";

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

Deno.test("a clone can be imported from another folder, without its import map", async () => {
  using home = tempHome();
  Deno.symlinkSync(ROOT, `${home.project}/clone`);
  home.write(
    "project/use.ts",
    `import { processReply } from "./clone/mod.ts";
    console.log(processReply(${JSON.stringify(WITH_CARD)}).reason);`,
  );
  const deno = (...args) =>
    exec(Deno.execPath(), args, {
      env: { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "" },
      cwd: home.project,
    });
  const { stdout, stderr } = await deno("run", "--no-config", "use.ts");
  assert.equal(stdout, "marked\n", stderr);

  // The library names its packages in full, so those names must keep step with deno.json.
  const { modules } = JSON.parse((await deno("info", "--json", "--no-config", "use.ts")).stdout);
  const named = modules.flatMap(({ dependencies = [] }) => dependencies)
    .map(({ specifier }) => specifier).filter((name) => !name.startsWith("."));
  assert.deepEqual(named.filter((name) => !Object.values(manifest.imports).includes(name)), []);
});
