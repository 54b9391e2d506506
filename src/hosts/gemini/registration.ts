import type { Env } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { peek, settingIn } from "../shared/settings/peek.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { blockedByPolicy } from "../shared/settings/problems.ts";
import { geminiDir } from "./folder.ts";

// The status bar names each hook that runs for three seconds, so none is set on tool calls.
const EVENTS = {
  BeforeAgent: "prompt",
  AfterAgent: "stop",
  SessionEnd: "signal",
  Notification: "signal",
};
const NAME = "plain-speak";

const HOST = { host: "gemini", windowsShell: "powershell" } as const;

const entries = entriesOf(HOST, EVENTS, (command) => ({
  type: "command",
  name: NAME,
  command,
  timeout: TIMEOUT_SECONDS * 1000,
}));

const POLICY_FOLDERS = {
  linux: "/etc/gemini-cli",
  darwin: "/Library/Application Support/GeminiCli",
  windows: "C:/ProgramData/gemini-cli",
};

function file({ env, project }: Scope): string {
  return `${project ? `${project}/.gemini` : geminiDir(env)}/settings.json`;
}

/** Whether the user has refused to trust a folder. The longest matching rule decides. */
function isDistrusted(env: Env, project: string): boolean {
  const asFolder = (path: string): string => `${path.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  const rules = Object.entries(peek(`${geminiDir(env)}/trustedFolders.json`))
    .filter(([path]) => asFolder(project).startsWith(asFolder(path)))
    .sort(([a], [b]) => b.length - a.length);
  return rules[0]?.[1] === "DO_NOT_TRUST";
}

function diagnose({ env, project }: Scope): Problem[] {
  const problems: Problem[] = [];
  const policy = env.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") ||
    `${forSystem(POLICY_FOLDERS)}/settings.json`;
  if (settingIn([policy], "hooksConfig", "enabled") === false) {
    problems.push(blockedByPolicy({ file: policy, key: "hooksConfig.enabled" }));
  }
  const files = [file({ env, project }), file({ env, project: null })];
  if (settingIn(files, "hooksConfig", "enabled") === false) {
    const fix = 'remove "hooksConfig.enabled" from its settings';
    problems.push({ cause: "all hooks are switched off", fix });
  }
  if (files.flatMap((path) => settingIn([path], "hooksConfig", "disabled")).includes(NAME)) {
    const fix = `type /hooks enable ${NAME} in Gemini CLI`;
    problems.push({ cause: "our hooks are switched off", fix });
  }
  if (project && isDistrusted(env, project)) {
    const fix = "type /permissions in Gemini CLI, if you trust this folder";
    problems.push({ cause: "it runs no hooks in this folder, which is not trusted", fix });
  }
  return problems;
}

/** Gemini CLI allows comments, but refuses to start if there is a trailing comma. */
export const registration: Registration = {
  commands: ["gemini"],
  windowsShell: HOST.windowsShell,
  shell: { variable: "GEMINI_CLI" },
  needs: [{ since: "0.28.0", feature: "recording a repaired card" }],
  folder: geminiDir,
  file,
  diagnose,
  ...jsonHooksEditor({ comments: true, trailingCommas: false, nested: true, entries }),
};
