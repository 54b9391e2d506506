// Our module, in module/outbox.ts, takes the answer and submits it.

export { delivery } from "../shared/outbox/send.ts";
