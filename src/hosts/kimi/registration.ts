import type { Env } from "../../config/paths.ts";
import { hookCommand, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { peek } from "../shared/settings/peek.ts";
import { objectsOf } from "../../base/json.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { kimiDir } from "./folder.ts";
import { ourHooks, removeHooks, setHooks, type TomlHook } from "./toml_hooks.ts";

/**
 * Kimi Code does not start over one event that it does not know, so these are all as old as 0.10.
 * `Interrupt` is not: the inbox reads an interrupt from the transcript.
 */
const EVENTS = {
  UserPromptSubmit: "prompt",
  Stop: "stop",
  PostCompact: "signal",
  StopFailure: "signal",
  SessionEnd: "signal",
  PermissionRequest: "signal",
  PermissionResult: "signal",
};
const KNOWN_KEYS = ["event", "command", "timeout", "matcher"];

function entries(scope: Scope): TomlHook[] {
  return Object.entries(EVENTS).map(([event, word]) => ({
    event,
    command: hookCommand("kimi", word, { ...scope, windowsShell: "cmd" }),
    timeout: TIMEOUT_SECONDS,
  }));
}

function configFile(env: Env): string {
  return `${kimiDir(env)}/config.toml`;
}

function diagnose({ env }: Scope): Problem[] {
  const stray = objectsOf(peek(configFile(env)).hooks).flatMap(Object.keys)
    .find((key) => !KNOWN_KEYS.includes(key));
  return stray === undefined ? [] : [{
    cause: "an unknown key in one hook makes Kimi Code ignore them all",
    fix: `remove ${JSON.stringify(stray)} from the hooks in ${configFile(env)}`,
  }];
}

/** Kimi Code takes hooks from the user's TOML file alone. */
export const registration: Registration = {
  commands: ["kimi"],
  shell: { programs: ["kimi", "kimi-code"] },
  folder: kimiDir,
  file: ({ env, project }) => project ? null : configFile(env),
  add: (text, scope) => setHooks(text, entries(scope)),
  remove: removeHooks,
  events: (text) => ourHooks(text).map(({ event }) => String(event)),
  diagnose,
};
