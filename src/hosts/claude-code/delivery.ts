// Our module, in module/outbox.ts, takes the answer and submits it.

import { tryStat } from "../../base/files.ts";
import type { Env } from "../../config/paths.ts";
import type { Delivery } from "../delivery.ts";
import { delivery as outbox } from "../shared/outbox/send.ts";
import { managedSetting, policyProblems } from "./managed.ts";
import { claudeDir, claudeSetting } from "./settings.ts";

function diagnose(env: Env): string | null {
  if (!tryStat(`${claudeDir(env)}/skills/plain-speak/hooks/register.js`)) {
    return "it needs our module, which plain-speak install adds for your user";
  }
  if (claudeSetting(env, null, "disableAllHooks") === true) return "disableAllHooks is set";
  const options = JSON.stringify(managedSetting(env, "pluginConfigs") ?? {});
  const isBlocked = options.includes('"allowManagedModsOnly":true') || policyProblems(env).length;
  return isBlocked ? "your organization's policy blocks our module" : null;
}

/** Delivery through the outbox. */
export const delivery: Delivery = { ...outbox, since: "2.1.358", diagnose };
