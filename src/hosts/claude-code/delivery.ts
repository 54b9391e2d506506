// Our module, in plugins/claude-code/, takes answers from the outbox.

import type { Delivery } from "../delivery.ts";
import { delivery as outbox } from "../shared/outbox/send.ts";
import { whyNoModule } from "./module_status.ts";

export const delivery: Delivery = {
  ...outbox,
  since: "2.1.358",
  diagnose: whyNoModule,
  // Claude Code hides a subagent's dialog for as long as a hook waits for an answer to it.
  check: (env, to, request) => request.dialog?.agent ? "subagent" : outbox.check(env, to, request),
};
