// Tells `doctor` whether our module runs in Claude Code. Claude Code skips a module silently, so
// this checks the known causes first, and then the file that the module writes after each turn.

import { list, modifiedAt, readJson, tryStat } from "../../base/files.ts";
import { objectOf } from "../../base/json.ts";
import { isOlder } from "../../base/version.ts";
import { type Env, stateDir } from "../../config/paths.ts";
import { forSystem } from "../../platform/os.ts";
import { moduleFile } from "../../store/layout.ts";
import { managedSetting, policyProblems } from "./managed.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

const SINCE = "2.1.286";
const GUARD = "cc-plugin-sec-default@builtin";
const BLOCKED = "your organization's policy blocks the Plain Speak plugin; ask your administrator";

/** What the user sees without the module. Windows gets no display hook. */
const WITHOUT_MODULE = forSystem({
  windows: "cards are shown as plain text",
  other: "cards are drawn without buttons",
});

/** Why neither the module nor our plugin's command hooks run, if there is such a cause. */
function whyNoPlugin(env: Env, cwd: string | null): string | null {
  if (env.get("CLAUDE_CODE_SAFE_MODE") === "1") return "it is in safe mode; start it without that";
  if (claudeSetting(env, cwd, "disableAllHooks") === true) {
    return "disableAllHooks is set; remove it from its settings";
  }
  if (objectOf(claudeSetting(env, cwd, "enabledPlugins"))["plain-speak@skills-dir"] === false) {
    return "the Plain Speak plugin is switched off; run claude plugin enable plain-speak@skills-dir";
  }
  return policyProblems(env).length ? BLOCKED : null;
}

function whyOnlyHooks(env: Env): string | null {
  if (!tryStat(`${claudeDir(env)}/skills/plain-speak/hooks/register.js`)) {
    return "the Plain Speak plugin is not installed for your user; run plain-speak install";
  }
  const { options } = objectOf(objectOf(managedSetting(env, "pluginConfigs"))[GUARD]);
  return objectOf(options).allowManagedModsOnly === true ? BLOCKED : null;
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
    return "the last reply had no buttons. They need a terminal session that was started after " +
      "setup. If restarting does not help, claude --debug logs the reason";
  }
  if (markedAt === null) return "cards and buttons are set up, and no reply has come yet";
  return readJson<{ streams: boolean }>(moduleFile(root))?.streams
    ? "cards and buttons worked for the last reply"
    : "buttons work, but your organization's policy keeps dialogs from being answered in the inbox";
}

/** How cards are drawn, and why. `version` is the one on `PATH`. */
export function moduleStatus(env: Env, cwd: string, version: string | null): string {
  const noPlugin = whyNoPlugin(env, cwd);
  if (noPlugin) return `no cards are drawn, because ${noPlugin}`;
  const isTooOld = version !== null && isOlder(version, SINCE);
  const cause = isTooOld
    ? `version ${version} is too old; update to ${SINCE} or later`
    : whyOnlyHooks(env);
  return cause ? `${WITHOUT_MODULE}, because ${cause}` : lastSeen(stateDir(env));
}
