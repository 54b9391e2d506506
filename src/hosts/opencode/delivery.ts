// Our plugin, in plugins/opencode/, takes answers from the outbox.

export { delivery } from "../shared/outbox/send.ts";
