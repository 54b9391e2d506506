// Checks that several hosts share, for `doctor`.

import { objectOf } from "../../../base/json.ts";
import type { Problem } from "../../registration.ts";

/** Whether an `enabledPlugins` setting has our marketplace plugin switched on. */
export function enablesOurPlugin(enabledPlugins: unknown): boolean {
  return Object.entries(objectOf(enabledPlugins))
    .some(([name, enabled]) => /^plain-speak@(?!skills-dir$)/.test(name) && enabled === true);
}

/** The problem that a `disableAllHooks` setting causes, if it is on. */
export function disabledHooks(disableAllHooks: unknown): Problem[] {
  if (disableAllHooks !== true) return [];
  return [{
    cause: "all hooks are switched off",
    fix: 'remove "disableAllHooks" from its settings',
  }];
}

/** The problem that an administrator's setting causes. */
export function blockedByPolicy(
  { file, key, what = "our hooks" }: { file: string; key: string; what?: string },
): Problem {
  return {
    cause: `managed policy blocks ${what} ("${key}" in ${file})`,
    fix: "ask your administrator to allow Plain Speak",
  };
}
