import { type Env, homeDir } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import { TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf, jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { appendItem, member, parseObject } from "../../base/json_text.ts";
import type { Registration, Scope } from "../registration.ts";

/** Cursor ignores the whole file, other hooks included, if it does not know one event's name. */
const EVENTS = {
  sessionStart: "start",
  beforeSubmitPrompt: "prompt",
  afterAgentResponse: "reply",
  stop: "stop",
  preCompact: "signal",
};
const DIALECT = { comments: true, trailingCommas: false };
const VERSION = 1;
/** At its limit the hook is not called at all, so a limit of 1 would hide the repair reply. */
const LOOP_LIMIT = 2;

/** On Windows, Cursor puts the command after a pipe, so it must begin with a program. */
const HOST = { host: "cursor", windowsShell: "powershell" } as const;

/** The CLI appends the payload as a here-document. Without braces, only `true` would get it. */
function grouped(command: string, scope: Scope): string {
  return forSystem({ windows: command, other: `{ ${command}; }` }, scope.platform);
}

const entries = entriesOf(HOST, EVENTS, (command, event, scope) => ({
  // Cursor also ignores a file with `//` in a command, which a home that ends in a slash gives.
  command: grouped(command, scope).replace(/\/{2,}/g, "/"),
  timeout: TIMEOUT_SECONDS,
  ...event === "stop" && { loop_limit: LOOP_LIMIT },
}));

const editor = jsonHooksEditor({ ...DIALECT, nested: false, blank: { version: VERSION }, entries });

function folder(env: Env): string {
  return `${homeDir(env)}/.cursor`;
}

function add(original: string, scope: Scope): string {
  const text = editor.add(original, scope);
  const root = parseObject(text, DIALECT);
  return member(root, "version")
    ? text
    : appendItem(text, root, { key: "version", value: VERSION });
}

/** Cursor's editor and its CLI read the same file. */
export const registration: Registration = {
  commands: ["cursor-agent", "cursor"],
  windowsShell: HOST.windowsShell,
  shell: { variable: "CURSOR_AGENT", programs: ["cursor-agent"] },
  folder,
  file: ({ env, project }) => `${project ? `${project}/.cursor` : folder(env)}/hooks.json`,
  ...editor,
  add,
};
