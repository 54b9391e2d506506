import type { Env } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import { keepingApproval, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { peek, settingIn } from "../shared/settings/peek.ts";
import { objectOf } from "../../base/json.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { blockedByPolicy } from "../shared/settings/problems.ts";
import { areApproved } from "./approval.ts";
import { codexDir } from "./folder.ts";

// The user's approval is tied to each entry's command and timeout: changing one asks for it again.
const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  Interrupt: "signal",
  SessionEnd: "signal",
  PermissionRequest: "signal",
};

/**
 * On Windows each hook starts PowerShell, which is too slow to do after every tool call. There the
 * inbox learns from the transcript that a dialog has been answered.
 */
function events({ platform }: Scope): Record<string, string> {
  const other = { ...EVENTS, PostToolUse: "release" };
  return forSystem<Record<string, string>>({ windows: EVENTS, other }, platform);
}

/** The most that Codex allows a hook that runs while it is stopping. */
const EXIT_TIMEOUT_SECONDS = 3;

/** Codex uses the session's shell. Its approval covers `command`, so `commandWindows` is not set. */
const HOST = { host: "codex", windowsShell: "powershell" } as const;

const entries = entriesOf(HOST, events, (command, event) => {
  const isExiting = event === "Interrupt" || event === "SessionEnd";
  return {
    type: "command",
    command,
    timeout: isExiting ? EXIT_TIMEOUT_SECONDS : TIMEOUT_SECONDS,
  };
});

const POLICY_FOLDERS = {
  linux: "/etc/codex",
  darwin: "/etc/codex",
  windows: "C:/ProgramData/OpenAI/Codex",
};

function file({ env, project }: Scope): string {
  return `${project ? `${project}/.codex` : codexDir(env)}/hooks.json`;
}

function configFile(env: Env): string {
  return `${codexDir(env)}/config.toml`;
}

function hasPlugin({ env }: Scope): boolean {
  return Object.entries(objectOf(peek(configFile(env)).plugins))
    .some(([name, plugin]) =>
      name.startsWith("plain-speak@") && objectOf(plugin).enabled !== false
    );
}

function diagnose({ env, project }: Scope): Problem[] {
  const problems: Problem[] = [];
  const configs = [project && `${project}/.codex/config.toml`, configFile(env)];
  if (settingIn(configs, "features", "hooks") === false) {
    const fix = 'remove "hooks = false" from [features] in its config.toml';
    problems.push({ cause: "all hooks are switched off", fix });
  }
  const policy = `${forSystem(POLICY_FOLDERS)}/requirements.toml`;
  if (settingIn([policy], "allow_managed_hooks_only") === true) {
    problems.push(blockedByPolicy({ file: policy, key: "allow_managed_hooks_only" }));
  }
  if (settingIn([policy], "features", "hooks") === false) {
    problems.push(blockedByPolicy({ file: policy, key: "features.hooks" }));
  }
  for (const path of new Set([file({ env, project: null }), file({ env, project })])) {
    const stray = Object.keys(peek(path)).find((key) => key !== "hooks" && key !== "description");
    if (stray === undefined) continue;
    const fix = `remove ${JSON.stringify(stray)} from ${path}`;
    problems.push({ cause: "an unknown key makes Codex ignore a whole hooks file", fix });
  }
  return problems;
}

/** Codex reads strict JSON, and identifies an approved entry by its position, so ours go last. */
export const registration: Registration = {
  commands: ["codex"],
  windowsShell: HOST.windowsShell,
  needs: [{ since: "0.119.0", feature: "running hooks without a flag" }],
  shell: { variable: "CODEX_THREAD_ID" },
  folder: codexDir,
  file,
  nextStep: 'start Codex and trust the hooks when it says "Hooks need review" (or under /hooks).',
  isApproved: (scope) => areApproved(file(scope), configFile(scope.env)),
  profiles: { variable: "CODEX_HOME" },
  hasPlugin,
  diagnose,
  ...keepingApproval(
    jsonHooksEditor({ comments: false, trailingCommas: false, nested: true, entries }),
  ),
};
