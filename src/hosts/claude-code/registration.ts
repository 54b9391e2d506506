import { list, tryStat } from "../../base/files.ts";
import { objectOf } from "../../base/json.ts";
import { type Env, homeDir } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Problem, Registration, Scope, SettingsEditor } from "../registration.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/problems.ts";
import { policyProblems } from "./managed.ts";
import { moduleStatus } from "./module_status.ts";
import { pluginFolder } from "./plugin_folder.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

/**
 * The events for a settings file, and the launcher's name for each. Older versions and Devin CLI
 * ignore the whole file, deny rules included, if they do not know one event. Add none here.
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

/** These get a separate file there, so that a version without them ignores only that file. */
export const NEWEST_EVENTS = { Interrupt: "signal" };

/** Without Git Bash it uses PowerShell. The command suits both, so `shell` is not set. */
const HOST = { host: "claude-code", windowsShell: "git-bash" } as const;

const FOLDER_PLUGIN = "plain-speak@skills-dir";

/**
 * These run for every tool call or drawn batch of lines. On Windows each would start a shell, so
 * there the module draws the card, and Claude Code's status file shows that a dialog has closed.
 */
const FREQUENT_EVENTS = ["MessageDisplay", "PostToolUse", "PostToolUseFailure"];

function editorFor(all: Record<string, string>): SettingsEditor {
  const rare = Object.entries(all).filter(([event]) => !FREQUENT_EVENTS.includes(event));
  const events = ({ platform }: Scope): Record<string, string> =>
    forSystem({ windows: Object.fromEntries(rare), other: all }, platform);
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

/** Claude Code reads strict JSON: one comment makes it ignore the whole file. */
export const registration: Registration = {
  commands: ["claude"],
  windowsShell: HOST.windowsShell,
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
