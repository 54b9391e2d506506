import type { Env } from "../../config/paths.ts";
import { commandsFor, TIMEOUT_SECONDS } from "../shared/settings/command.ts";
import { peek } from "../shared/settings/peek.ts";
import { objectsOf } from "../../base/json.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { kimiDir } from "./folder.ts";
import { ourHooks, removeHooks, setHooks, type TomlHook } from "./toml_hooks.ts";

/**
 * Kimi Code refuses to start if it does not know an event, so these all exist in 0.10.
 * `Interrupt` does not, so the inbox reads an interrupt from the transcript.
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

const HOST = { host: "kimi", windowsShell: "cmd" } as const;

function entries(scope: Scope): TomlHook[] {
  return commandsFor(HOST, EVENTS, scope).map((hook) => ({ ...hook, timeout: TIMEOUT_SECONDS }));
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
  windowsShell: HOST.windowsShell,
  shell: { programs: ["kimi", "kimi-code"] },
  folder: kimiDir,
  file: ({ env, project }) => project ? null : configFile(env),
  add: (text, scope) => setHooks(text, entries(scope)),
  remove: removeHooks,
  events: (text) => ourHooks(text).map(({ event }) => String(event)),
  diagnose,
};
