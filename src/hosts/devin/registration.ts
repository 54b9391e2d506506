import { type Env, xdgDir } from "../../config/paths.ts";
import { isWindows, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import type { Machine, Registration } from "../registration.ts";

const EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  Stop: "stop",
  PostCompaction: "signal",
  SessionEnd: "signal",
};

const HOST = { host: "devin", windowsShell: "git-bash" } as const;

const entries = entriesOf(HOST, EVENTS, (command) => ({
  type: "command",
  command,
  timeout: TIMEOUT_SECONDS,
}));

function folder(env: Env, platform?: Machine["platform"]): string {
  if (isWindows({ platform })) return `${xdgDir(env, "APPDATA", "AppData/Roaming")}/devin`;
  return `${xdgDir(env, "XDG_CONFIG_HOME", ".config")}/devin`;
}

/** Devin CLI nests its hooks as Claude Code does, in a file that may have comments. */
export const registration: Registration = {
  commands: ["devin"],
  folder,
  file: ({ env, project, platform }) =>
    project ? `${project}/.devin/config.local.json` : `${folder(env, platform)}/config.json`,
  ...jsonHooksEditor({ comments: true, trailingCommas: true, nested: true, entries }),
};
