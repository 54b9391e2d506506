import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { parse } from "node:path";
import { REGISTRATIONS } from "../../src/hosts/registrations.ts";
import { tempHome } from "../support/home.ts";

const SILENCERS = [
  ["codex", ".codex/config.toml", "[features]\nhooks = false\n", /switched off/],
  ["codex", ".codex/hooks.json", { version: 1, hooks: {} }, /unknown key.*"version"/],
  ["gemini", ".gemini/settings.json", '// mine\n{"hooksConfig":{"enabled":false}}', /switched off/],
  [
    "gemini",
    "project/.gemini/settings.json",
    { hooksConfig: { disabled: ["plain-speak"] } },
    /enable/,
  ],
  [
    "gemini",
    ".gemini/trustedFolders.json",
    { [parse(tmpdir()).root]: "DO_NOT_TRUST" },
    /not trusted/,
  ],
  ["kimi", ".kimi-code/config.toml", '[[hooks]]\nevent = "Stop"\nname = "x"\n', /"name"/],
  ["copilot", ".copilot/settings.json", { disableAllHooks: true }, /switched off/],
  ["qwen", ".qwen/settings.json", { disableAllHooks: true }, /switched off/],
];

Deno.test("a host setting that silences the hooks is named, with its fix", () => {
  for (const [host, path, content, expected] of SILENCERS) {
    using home = tempHome();
    const registration = REGISTRATIONS[host];
    const diagnose = () => registration.diagnose({ env: home.env, project: home.project });
    assert.deepEqual(diagnose(), []);
    home.write(path, content);
    assert.match(diagnose().map(({ cause, fix }) => `${cause}: ${fix}`).join(), expected);
  }
});
