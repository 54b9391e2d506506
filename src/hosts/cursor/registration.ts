import { type Env, homeDir } from "../../config/paths.ts";
import { isWindows, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { entriesOf } from "../shared/settings/entries.ts";
import { jsonHooksEditor } from "../shared/settings/json_hooks.ts";
import { appendItem, member, parseObject } from "../../base/json_text.ts";
import type { Registration, Scope } from "../registration.ts";

/** One name that Cursor does not know would silence the whole file, other people's hooks too. */
const EVENTS = {
  sessionStart: "start",
  beforeSubmitPrompt: "prompt",
  afterAgentResponse: "reply",
  stop: "stop",
  preCompact: "signal",
};
const DIALECT = { comments: true, trailingCommas: false };
const VERSION = 1;
/** At its limit the hook is not called at all, so a limit of one would hide the answer from us. */
const LOOP_LIMIT = 2;

/** On Windows, Cursor puts the command after a pipe, so it must begin with the launcher. */
const HOST = { host: "cursor", windowsShell: "powershell" } as const;

/** Its CLI appends the payload as a here-document, which only a list's last command would get. */
function grouped(command: string, scope: Scope): string {
  return isWindows(scope) ? command : `{ ${command}; }`;
}

const entries = entriesOf(HOST, EVENTS, (command, event, scope) => ({
  // A URL in a command silences the file too, and a home that ends in a slash could look like one.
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
  shell: { variable: "CURSOR_AGENT", programs: ["cursor-agent"] },
  folder,
  file: ({ env, project }) => `${project ? `${project}/.cursor` : folder(env)}/hooks.json`,
  ...editor,
  add,
};
