import assert from "node:assert/strict";
import { builtProgram } from "../support/installed.ts";

Deno.test("the plugins use no Deno, and Claude Code's module imports nothing", async () => {
  const program = `${await builtProgram()}/program`;
  const [module, opencode] = ["module/register.js", "opencode/plugin.js"]
    .map((file) => Deno.readTextFileSync(`${program}/${file}`));
  for (const code of [module, opencode]) assert.deepEqual(code.match(/\bDeno\.\w+/g), null);
  assert.deepEqual(module.match(/\bimport\s*[({"*]/g), null);
});
