// An organization's policy for Claude Code, as far as files hold it. It overrides all settings.

import { list, tryStat } from "../../base/files.ts";
import { objectsOf } from "../../base/json.ts";
import type { Env } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import type { Problem } from "../registration.ts";
import { settingIn } from "../shared/settings/peek.ts";
import { blockedByPolicy } from "../shared/settings/problems.ts";
import { claudeDir } from "./settings.ts";

const FOLDERS = {
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** The policy's files, the strongest first. */
function managedFiles(env: Env): string[] {
  // The variable is for tests: released versions ignore it.
  const folder = env.get("CLAUDE_CODE_MANAGED_SETTINGS_PATH") || forSystem(FOLDERS);
  const parts = `${folder}/managed-settings.d`;
  const names = tryStat(parts) ? list(parts).filter((name) => /^[^.].*\.json$/.test(name)) : [];
  return [
    `${claudeDir(env)}/remote-settings.json`,
    ...names.sort().reverse().map((name) => `${parts}/${name}`),
    `${folder}/managed-settings.json`,
  ];
}

/** One setting of the policy. */
export function managedSetting(env: Env, key: string): unknown {
  return settingIn(managedFiles(env), key);
}

function namesOurFolder(sources: unknown): boolean {
  return objectsOf(sources).some(({ source }) => source === "skills-dir");
}

/** Each setting that can keep something of ours from running: what it stops, and at which values. */
const BLOCKS: [key: string, what: string, blocks: (value: unknown) => boolean][] = [
  ["disableAllHooks", "our hooks", (value) => value === true],
  ["allowManagedHooksOnly", "our hooks", (value) => value === true],
  [
    "strictPluginOnlyCustomization",
    "our hooks",
    (value) => value === true || (Array.isArray(value) && value.includes("hooks")),
  ],
  [
    "strictKnownMarketplaces",
    "our plugin folder",
    (value) => Array.isArray(value) && !namesOurFolder(value),
  ],
  ["blockedMarketplaces", "our plugin folder", namesOurFolder],
];

/** What the policy keeps from running. */
export function policyProblems(env: Env): Problem[] {
  const files = managedFiles(env);
  return BLOCKS.flatMap(([key, what, blocks]) => {
    const file = files.find((path) => settingIn([path], key) !== undefined);
    return file && blocks(settingIn([file], key)) ? [blockedByPolicy({ file, key, what })] : [];
  });
}
