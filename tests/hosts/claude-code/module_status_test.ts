import assert from "node:assert/strict";
import { moduleStatus } from "../../../src/hosts/claude-code/module_status.ts";
import { NO_MODULES } from "../../e2e/claude_code/policy.ts";
import { tempHome } from "../../support/home.ts";

Deno.test("doctor says how cards are drawn, and why", () => {
  using home = tempHome();
  home.vars.CLAUDE_CODE_MANAGED_SETTINGS_PATH = `${home.dir}/policy`;
  const says = (pattern, version = "2.1.286") =>
    assert.match(moduleStatus(home.env, home.project, version), pattern);
  const writeAt = (seconds, path, content) =>
    Deno.utimeSync(home.write(`.local/state/plain-speak/${path}`, content), seconds, seconds);

  says(/because the Plain Speak plugin is not installed/);
  home.write(".claude/skills/plain-speak/hooks/register.js", "");
  says(/because version 2\.1\.200 is too old/, "2.1.200");
  says(/no reply has come yet/, null);
  writeAt(1, "output/claude-code/a.jsonl", "");
  writeAt(2, "module.json", { streams: true });
  says(/^cards and buttons worked/);
  writeAt(3, "output/claude-code/b.jsonl", "");
  says(/^the last reply had no buttons/);
  home.write("policy/managed-settings.json", NO_MODULES);
  says(/because your organization's policy/);
  home.vars.CLAUDE_CODE_SAFE_MODE = "1";
  says(/^no cards are drawn.* safe mode/);
});
