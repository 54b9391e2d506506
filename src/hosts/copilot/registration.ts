import { forSystem } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { settingIn } from "../shared/settings/peek.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { disabledHooks, enablesOurPlugin } from "../shared/settings/problems.ts";
import { copilotDir } from "./folder.ts";

/** Most payloads do not name their event, so the adapter uses the launcher's name for it. */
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
  [forSystem({ windows: "powershell", other: "bash" }, scope.platform)]: command,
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
  windowsShell: HOST.windowsShell,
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
