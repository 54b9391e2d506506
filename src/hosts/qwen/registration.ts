import { isWindows, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { disabledHooks } from "../shared/settings/common_settings.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { settingIn } from "../shared/settings/peek.ts";
import { blockedByPolicy, systemFolder } from "../shared/settings/policy.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { qwenDir } from "./folder.ts";

const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  StopFailure: "signal",
  SessionEnd: "signal",
  PermissionRequest: "signal",
};

const HOST = { host: "qwen", windowsShell: "powershell" } as const;

const entries = entriesOf(HOST, EVENTS, (command, _event, scope) => ({
  type: "command",
  name: "plain-speak",
  command,
  // Left to itself, it picks one of three shells by how it was started.
  ...isWindows(scope) && { shell: HOST.windowsShell },
  // Every release reads a number this large as milliseconds.
  timeout: TIMEOUT_SECONDS * 1000,
}));

const POLICY_FOLDERS = {
  linux: "/etc/qwen-code",
  darwin: "/Library/Application Support/QwenCode",
  windows: "C:/ProgramData/qwen-code",
};

function file({ env, project }: Scope): string {
  return `${project ? `${project}/.qwen` : qwenDir(env)}/settings.json`;
}

function diagnose(scope: Scope): Problem[] {
  const policy = scope.env.get("QWEN_CODE_SYSTEM_SETTINGS_PATH") ||
    `${systemFolder(POLICY_FOLDERS)}/settings.json`;
  if (settingIn([policy], "disableAllHooks") === true) {
    return [blockedByPolicy({ file: policy, key: "disableAllHooks" })];
  }
  const files = [file(scope), file({ ...scope, project: null })];
  return disabledHooks(settingIn(files, "disableAllHooks"));
}

/** Qwen Code allows comments, but does not start over a trailing comma. */
export const registration: Registration = {
  commands: ["qwen"],
  needs: [{ since: "0.13.0", feature: "running hooks without a flag" }],
  shell: { variable: "QWEN_CODE" },
  folder: qwenDir,
  file,
  diagnose,
  ...jsonHooksEditor({ comments: true, trailingCommas: false, nested: true, entries }),
};
