// Whether our module is at work in Claude Code, for `doctor`. Claude Code skips a module without a
// word, so after the causes that files show comes the mark that the module leaves at each turn.

import { list, modifiedAt, readJson, tryStat } from "../../base/files.ts";
import { objectOf } from "../../base/json.ts";
import { isOlder } from "../../base/version.ts";
import { type Env, stateDir } from "../../config/paths.ts";
import { moduleFile } from "../../store/layout.ts";
import { managedSetting, policyProblems } from "./managed.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

const SINCE = "2.1.286";
const GUARD = "cc-plugin-sec-default@builtin";

/** Why neither the module nor our plugin's command hooks run, if there is such a cause. */
function whyNoPlugin(env: Env, cwd: string | null): string | null {
  if (env.get("CLAUDE_CODE_SAFE_MODE") === "1") return "Claude Code is in safe mode";
  if (claudeSetting(env, cwd, "disableAllHooks") === true) return "disableAllHooks is set";
  if (objectOf(claudeSetting(env, cwd, "enabledPlugins"))["plain-speak@skills-dir"] === false) {
    return "our plugin folder is switched off";
  }
  return policyProblems(env).length ? "your organization's policy blocks our module" : null;
}

function whyOnlyHooks(env: Env): string | null {
  if (!tryStat(`${claudeDir(env)}/skills/plain-speak/hooks/register.js`)) {
    return "our module is missing; plain-speak install adds it for your user";
  }
  const { options } = objectOf(objectOf(managedSetting(env, "pluginConfigs"))[GUARD]);
  return objectOf(options).allowManagedModsOnly === true
    ? "your organization's policy blocks our module"
    : null;
}

/** Why the module cannot load in any version, or `null` if no file says so. */
export function whyNoModule(env: Env): string | null {
  return whyNoPlugin(env, null) ?? whyOnlyHooks(env);
}

function lastReplyAt(root: string): number {
  const folder = `${root}/output/claude-code`;
  const times = list(folder).map((name) => modifiedAt(`${folder}/${name}`) ?? 0);
  return times.reduce((last, time) => Math.max(last, time), 0);
}

function lastSeen(root: string): string {
  const markedAt = modifiedAt(moduleFile(root));
  if (lastReplyAt(root) > (markedAt ?? 0)) {
    return "command hooks: the module did not run for the last reply. That session is not in a " +
      "terminal, began before setup, or refused the module; claude --debug logs why";
  }
  if (markedAt === null) return "the module: nothing blocks it, though it has drawn no reply yet";
  return readJson<{ streams: boolean }>(moduleFile(root))?.streams
    ? "the module: it drew the last reply"
    : "command hooks, with the module's buttons: your organization's guard keeps replies from it";
}

/** Which of the two draws the card, and why. `version` is the one on `PATH`. */
export function moduleStatus(env: Env, cwd: string, version: string | null): string {
  const noPlugin = whyNoPlugin(env, cwd);
  if (noPlugin) return `neither the module nor command hooks: ${noPlugin}`;
  const isTooOld = version !== null && isOlder(version, SINCE);
  const cause = isTooOld ? `${version} runs no modules, which need ${SINCE}` : whyOnlyHooks(env);
  return cause ? `command hooks: ${cause}` : lastSeen(stateDir(env));
}
