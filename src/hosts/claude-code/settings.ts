import { type Env, homeDir } from "../../config/paths.ts";
import { readJson, unlessMissing } from "../../base/files.ts";
import { objectOf } from "../../base/json.ts";

/** Claude Code's own folder. */
export function claudeDir(env: Env): string {
  return env.get("CLAUDE_CONFIG_DIR") || `${homeDir(env)}/.claude`;
}

/** One of Claude Code's settings, from the most specific file that has it. */
export function claudeSetting(env: Env, project: string | null, key: string): unknown {
  const files = [
    ...project
      ? [`${project}/.claude/settings.local.json`, `${project}/.claude/settings.json`]
      : [],
    `${claudeDir(env)}/settings.json`,
  ];
  return files.map((file) => objectOf(readJson(file))[key]).find((value) => value !== undefined);
}

/** Whether only a turn's last message is drawn: by the setting, or by a saved `/focus`. */
export function isFocusView(env: Env, project: string | null): boolean {
  if (claudeSetting(env, project, "viewMode") === "focus") return true;
  // This file can be megabytes long, so it is searched and not parsed.
  const file = `${env.get("CLAUDE_CONFIG_DIR") || homeDir(env)}/.claude.json`;
  return /"briefTranscript":\s*true/.test(unlessMissing(() => Deno.readTextFileSync(file), ""));
}
