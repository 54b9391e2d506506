// Our module, in module/outbox.ts, takes the answer and submits it.

import type { Delivery } from "../delivery.ts";
import { delivery as outbox } from "../shared/outbox/send.ts";
import { whyNoModule } from "./module_status.ts";

/** Delivery through the outbox. */
export const delivery: Delivery = { ...outbox, since: "2.1.358", diagnose: whyNoModule };
