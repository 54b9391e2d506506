import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/common_settings.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

/** Claude Code's events, and the launcher's word for each. */
export const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  MessageDisplay: "display",
  Stop: "stop",
  StopFailure: "signal",
  Interrupt: "signal",
  SessionEnd: "signal",
  PermissionRequest: "signal",
  PostToolUse: "release",
  PostToolUseFailure: "release",
} as const;

/** Without Git Bash it uses PowerShell. The command suits both, so `shell` is not set. */
const HOST = { host: "claude-code", windowsShell: "git-bash" } as const;

const entries = entriesOf(HOST, EVENTS, (command) => ({
  type: "command",
  command,
  timeout: TIMEOUT_SECONDS,
}));

function hasPlugin({ env, project }: Scope): boolean {
  return enablesOurPlugin(claudeSetting(env, project, "enabledPlugins"));
}

function diagnose({ env, project }: Scope): Problem[] {
  return disabledHooks(claudeSetting(env, project, "disableAllHooks"));
}

/** Claude Code reads strict JSON: one comment voids the whole file. */
export const registration: Registration = {
  commands: ["claude"],
  folder: claudeDir,
  file: ({ env, project }) =>
    project ? `${project}/.claude/settings.local.json` : `${claudeDir(env)}/settings.json`,
  hasPlugin,
  diagnose,
  ...jsonHooksEditor({ comments: false, trailingCommas: false, nested: true, entries }),
};
