import { type Env, xdgDir } from "../../config/paths.ts";
import { isWindows, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { type JsonHook, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Machine, Registration, Scope } from "../registration.ts";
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

/** Only calls that concern a subagent are worth a hook's run. */
function entries(scope: Scope): Record<string, JsonHook> {
  const all = handlers(scope);
  for (const hook of [all.PreToolUse!, all.PostToolUse!]) hook.matcher = SUBAGENT_TOOLS.join("|");
  return all;
}

function folder(env: Env, platform?: Machine["platform"]): string {
  if (isWindows({ platform })) return `${xdgDir(env, "APPDATA", "AppData/Roaming")}/devin`;
  return `${xdgDir(env, "XDG_CONFIG_HOME", ".config")}/devin`;
}

/** Devin CLI nests its hooks as Claude Code does, in a file that may have comments. */
export const registration: Registration = {
  commands: ["devin"],
  shell: { programs: ["devin"] },
  folder,
  needs: [{ since: "3000.5.20", feature: "giving a reply to the hooks" }],
  file: ({ env, project, platform }) =>
    project ? `${project}/.devin/config.json` : `${folder(env, platform)}/config.json`,
  ...jsonHooksEditor({ comments: true, trailingCommas: true, nested: true, entries }),
};
