import assert from "node:assert/strict";
import { moduleStatus } from "../../../src/hosts/claude-code/module_status.ts";
import { NO_MODULES } from "../../e2e/claude_code/policy.ts";
import { tempHome } from "../../support/home.ts";

Deno.test("doctor says whether the module or the command hooks draw, and why", () => {
  using home = tempHome();
  home.vars.CLAUDE_CODE_MANAGED_SETTINGS_PATH = `${home.dir}/policy`;
  const says = (pattern, version = "2.1.286") =>
    assert.match(moduleStatus(home.env, home.project, version), pattern);
  const writeAt = (seconds, path, content) =>
    Deno.utimeSync(home.write(`.local/state/plain-speak/${path}`, content), seconds, seconds);

  says(/^command hooks: our module is missing/);
  home.write(".claude/skills/plain-speak/hooks/register.js", "");
  says(/^command hooks: 2\.1\.200 runs no modules/, "2.1.200");
  says(/^the module: nothing blocks it/, null);
  writeAt(1, "output/claude-code/a.jsonl", "");
  writeAt(2, "module.json", { streams: true });
  says(/^the module: it drew/);
  writeAt(3, "output/claude-code/b.jsonl", "");
  says(/^command hooks: the module did not run/);
  home.write("policy/managed-settings.json", NO_MODULES);
  says(/^command hooks: your organization's policy/);
  home.vars.CLAUDE_CODE_SAFE_MODE = "1";
  says(/^neither .* safe mode/);
});
