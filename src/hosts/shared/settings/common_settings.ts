// Settings that other hosts took over from Claude Code, under the same names.

import { objectOf } from "../../../base/json.ts";
import type { Problem } from "../../registration.ts";

/** Whether an `enabledPlugins` setting has our marketplace plugin switched on. */
export function enablesOurPlugin(enabledPlugins: unknown): boolean {
  return Object.entries(objectOf(enabledPlugins))
    .some(([name, enabled]) => /^plain-speak@(?!skills-dir$)/.test(name) && enabled === true);
}

/** The problem that a `disableAllHooks` setting makes, if it is on. */
export function disabledHooks(disableAllHooks: unknown): Problem[] {
  if (disableAllHooks !== true) return [];
  return [{
    cause: "all hooks are switched off",
    fix: 'remove "disableAllHooks" from its settings',
  }];
}
