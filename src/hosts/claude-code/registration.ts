import { list, tryStat } from "../../base/files.ts";
import { objectOf } from "../../base/json.ts";
import { type Env, homeDir } from "../../config/paths.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/common_settings.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Problem, Registration, Scope, SettingsEditor } from "../registration.ts";
import { policyProblems } from "./managed.ts";
import { moduleStatus } from "./module_status.ts";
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
};

/** The events for our plugin folder. Every version that reads such a folder knows them. */
export const NEWER_EVENTS = {
  MessageDisplay: "display",
  StopFailure: "signal",
  PermissionRequest: "signal",
  Elicitation: "signal",
  ElicitationResult: "release",
  PostToolUse: "release",
  PostToolUseFailure: "release",
};

/** These have a file of their own there, since a version that lacks one drops only that file. */
export const NEWEST_EVENTS = { Interrupt: "signal" };

/** Without Git Bash it uses PowerShell. The command suits both, so `shell` is not set. */
const HOST = { host: "claude-code", windowsShell: "git-bash" } as const;

const FOLDER_PLUGIN = "plain-speak@skills-dir";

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
  const problems = disabledHooks(claudeSetting(env, project, "disableAllHooks"));
  if (objectOf(claudeSetting(env, project, "enabledPlugins"))[FOLDER_PLUGIN] === false) {
    const fix = `run claude plugin enable ${FOLDER_PLUGIN}`;
    problems.push({ cause: "our plugin folder is switched off", fix });
  }
  return [...problems, ...policyProblems(env)];
}

/** The usual folder, and those named after it that Claude Code has been run from. */
function findProfiles(env: Env): string[] {
  const home = homeDir(env);
  return list(home).filter((name) => name.startsWith(".claude"))
    .filter((name) =>
      tryStat(`${home}/${name}/${name === ".claude" ? "projects" : ".claude.json"}`)
    )
    .map((name) => `${home}/${name}`);
}

/** Claude Code reads strict JSON: one comment voids the whole file. */
export const registration: Registration = {
  commands: ["claude"],
  shell: { variable: "CLAUDE_CODE_CHILD_SESSION", sharedVariable: "CLAUDECODE" },
  folder: claudeDir,
  file: ({ env, project }) => `${project ? `${project}/.claude` : claudeDir(env)}/settings.json`,
  profiles: { variable: "CLAUDE_CONFIG_DIR", find: findProfiles },
  hasPlugin,
  drawing: moduleStatus,
  diagnose,
  plugin: pluginFolder({ newer: editorFor(NEWER_EVENTS), newest: editorFor(NEWEST_EVENTS) }),
  needs: [{ since: "2.1.157", feature: "redrawing the card and seeing dialogs" }],
  ...editorFor(LONG_KNOWN_EVENTS),
};
