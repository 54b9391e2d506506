import { type Env, xdgDir } from "../../config/paths.ts";
import { forSystem, type Os } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, type JsonHook, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Registration, Scope } from "../registration.ts";
import { SUBAGENT_TOOLS } from "./subagents.ts";

const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  PreToolUse: "signal",
  PostToolUse: "signal",
  PostCompaction: "signal",
  SessionEnd: "signal",
};

const HOST = { host: "devin", windowsShell: "git-bash" } as const;

const handlers = entriesOf(HOST, EVENTS, (command) => ({
  type: "command",
  command,
  timeout: TIMEOUT_SECONDS,
}));

/** The tool hooks run only for calls that concern a subagent. */
function entries(scope: Scope): Record<string, JsonHook> {
  const all = handlers(scope);
  for (const hook of [all.PreToolUse!, all.PostToolUse!]) hook.matcher = SUBAGENT_TOOLS.join("|");
  return all;
}

function folder(env: Env, os?: Os): string {
  const windows = xdgDir(env, "APPDATA", "AppData/Roaming");
  return `${forSystem({ windows, other: xdgDir(env, "XDG_CONFIG_HOME", ".config") }, os)}/devin`;
}

/** Devin CLI nests its hooks as Claude Code does, in a file that may have comments. */
export const registration: Registration = {
  commands: ["devin"],
  windowsShell: HOST.windowsShell,
  shell: { programs: ["devin"] },
  folder,
  needs: [{ since: "3000.5.20", feature: "giving a reply to the hooks" }],
  file: ({ env, project, platform }) =>
    project ? `${project}/.devin/config.json` : `${folder(env, platform)}/config.json`,
  ...jsonHooksEditor({ comments: true, trailingCommas: true, nested: true, entries }),
};
