import { forSystem } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { settingIn } from "../shared/settings/peek.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { blockedByPolicy, disabledHooks } from "../shared/settings/problems.ts";
import { qwenDir } from "./folder.ts";

const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  StopFailure: "signal",
  SessionEnd: "signal",
  PermissionRequest: "signal",
};

const HOST = { host: "qwen", windowsShell: "powershell-with-profile" } as const;

const entries = entriesOf(HOST, EVENTS, (command, _event, scope) => ({
  type: "command",
  name: "plain-speak",
  command,
  // Otherwise Qwen Code picks one of three shells, depending on how it was started.
  ...forSystem({ windows: { shell: "powershell" }, other: {} }, scope.platform),
  // Every release of Qwen Code treats a timeout this large as milliseconds.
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
    `${forSystem(POLICY_FOLDERS)}/settings.json`;
  if (settingIn([policy], "disableAllHooks") === true) {
    return [blockedByPolicy({ file: policy, key: "disableAllHooks" })];
  }
  const files = [file(scope), file({ ...scope, project: null })];
  return disabledHooks(settingIn(files, "disableAllHooks"));
}

/** Qwen Code allows comments, but refuses to start if there is a trailing comma. */
export const registration: Registration = {
  commands: ["qwen"],
  windowsShell: HOST.windowsShell,
  needs: [{ since: "0.13.0", feature: "running hooks without a flag" }],
  shell: { variable: "QWEN_CODE" },
  folder: qwenDir,
  file,
  diagnose,
  ...jsonHooksEditor({ comments: true, trailingCommas: false, nested: true, entries }),
};
