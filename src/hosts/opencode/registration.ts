import { type Env, xdgDir } from "../../config/paths.ts";
import { installerFor } from "../../platform/install/mod.ts";
import { launcherPath } from "../shared/settings/command.ts";
import type { Registration, Scope } from "../registration.ts";
import source from "./loader.ts" with { type: "text" };

/** The first words of our plugin file in every release. Any other file is left alone. */
const OPENING = "// Plain Speak's plugin for OpenCode.";
const LAUNCHER_LINE = /^(const LAUNCHER\b.* = )null;/m;

function folder(env: Env): string {
  return `${xdgDir(env, "XDG_CONFIG_HOME", ".config")}/opencode`;
}

function isOurs(text: string): boolean {
  return text.trimStart().startsWith(OPENING);
}

function add(text: string, scope: Scope): string {
  if (text.trim() && !isOurs(text)) throw new Error("it is not the plugin that Plain Speak writes");
  if (scope.project) return source;
  const fromHome = installerFor(scope.platform).pathFromHome(launcherPath(scope), scope.env);
  const launcher = fromHome
    ? `process.env.HOME + ${JSON.stringify(`/${fromHome}`)}`
    : JSON.stringify(launcherPath(scope));
  return source.replace(LAUNCHER_LINE, (_, head) => `${head}${launcher};`);
}

/** OpenCode loads any file in its plugins folder, so its settings are never touched. */
export const registration: Registration = {
  commands: ["opencode"],
  shell: { variable: "OPENCODE" },
  folder,
  file: ({ env, project }) =>
    `${project ? `${project}/.opencode` : folder(env)}/plugins/plain-speak.ts`,
  add,
  remove: (text) => isOurs(text) ? "" : text,
  events: (text) => isOurs(text) ? ["plugin"] : [],
};
