import { isWindows, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/common_settings.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { settingIn } from "../shared/settings/peek.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { copilotDir } from "./folder.ts";

/** Most payloads do not name their event, so the adapter goes by the launcher's word. */
const EVENTS = {
  sessionStart: "start",
  userPromptSubmitted: "prompt",
  agentStop: "stop",
  preCompact: "compact",
  sessionEnd: "end",
  errorOccurred: "signal",
  notification: "signal",
  postToolUse: "release",
};

const HOST = { host: "copilot", windowsShell: "powershell" } as const;

const entries = entriesOf(HOST, EVENTS, (command, _event, scope) => ({
  type: "command",
  [isWindows(scope) ? "powershell" : "bash"]: command,
  timeoutSec: TIMEOUT_SECONDS,
}));

function setting({ env, project }: Scope, key: string): unknown {
  const own = `${copilotDir(env)}/settings.json`;
  return settingIn([project && `${project}/.github/copilot/settings.json`, own], key);
}

function hasPlugin(scope: Scope): boolean {
  return enablesOurPlugin(setting(scope, "enabledPlugins"));
}

function diagnose(scope: Scope): Problem[] {
  return disabledHooks(setting(scope, "disableAllHooks"));
}

/** Copilot CLI reads every file in its hooks folder, so our entries get one of their own. */
export const registration: Registration = {
  commands: ["copilot"],
  shell: { variable: "COPILOT_CLI" },
  folder: copilotDir,
  file: ({ env, project }) =>
    `${project ? `${project}/.github` : copilotDir(env)}/hooks/plain-speak.json`,
  needs: [
    { since: "1.0.11", feature: "the directive" },
    { since: "1.0.65", feature: "the reminder" },
  ],
  hasPlugin,
  diagnose,
  ...jsonHooksEditor({
    comments: false,
    trailingCommas: false,
    nested: false,
    blank: { version: 1 },
    entries,
  }),
};
