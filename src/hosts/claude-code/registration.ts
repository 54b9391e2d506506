import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/common_settings.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Problem, Registration, Scope, SettingsEditor } from "../registration.ts";
import { pluginFolder } from "./plugin_folder.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

/**
 * The events for a settings file, and the launcher's word for each. Older versions, and Devin CLI,
 * drop the whole file, deny rules included, over one name that they do not know. Add none here.
 */
export const LONG_KNOWN_EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  SessionEnd: "signal",
  PermissionRequest: "signal",
  PostToolUse: "release",
};

/** The events for our plugin folder. */
export const NEWER_EVENTS = {
  MessageDisplay: "display",
  StopFailure: "signal",
  Interrupt: "signal",
  PostToolUseFailure: "release",
};

/** Without Git Bash it uses PowerShell. The command suits both, so `shell` is not set. */
const HOST = { host: "claude-code", windowsShell: "git-bash" } as const;

function editorFor(events: Record<string, string>): SettingsEditor {
  const entries = entriesOf(HOST, events, (command) => ({
    type: "command",
    command,
    timeout: TIMEOUT_SECONDS,
  }));
  return jsonHooksEditor({ comments: false, trailingCommas: false, nested: true, entries });
}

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
  plugin: pluginFolder((scope) => editorFor(NEWER_EVENTS).add("", scope)),
  needs: [{ since: "2.1.200", feature: "redrawing the card" }],
  ...editorFor(LONG_KNOWN_EVENTS),
};
