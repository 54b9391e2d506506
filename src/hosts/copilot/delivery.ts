// Our extension, in plugins/copilot/, takes answers from the outbox.

import type { Env } from "../../config/paths.ts";
import type { Delivery } from "../delivery.ts";
import { allSetups } from "../shared/answering_setup.ts";
import { delivery as outbox } from "../shared/outbox/send.ts";
import { peek } from "../shared/settings/peek.ts";
import { setup } from "./answering_setup.ts";
import { copilotDir } from "./folder.ts";

function isSetUp(env: Env): boolean {
  return allSetups(env).some(({ host }) => host === "copilot");
}

function diagnose(env: Env): string | null {
  if (!isSetUp(env)) return "it needs: plain-speak install --host copilot --answering";
  const isExperimental = peek(`${copilotDir(env)}/settings.json`).experimental === true;
  return isExperimental ? null : "its experimental mode is off; start it once with --experimental";
}

/** Delivery to Copilot CLI. An extension sees permissions only with consent in each folder. */
export const delivery: Delivery = {
  ...outbox,
  kinds: ["card", "stopped", "question", "plan"],
  setup,
  diagnose,
  check(env, to, request) {
    if (!isSetUp(env)) return "not-set-up";
    return outbox.check(env, to, request);
  },
};
