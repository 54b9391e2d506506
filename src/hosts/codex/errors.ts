import { objectOf, parseJson, textOf } from "../../base/json.ts";
import type { ErrorCause, HostError } from "../../transcript/model.ts";

/** By Codex's error code, or by the HTTP status that some codes carry. */
const CAUSES: ReadonlyMap<unknown, ErrorCause> = new Map<unknown, ErrorCause>([
  ["usage_limit_exceeded", "usage-limit"],
  ["rate_limit_exceeded", "usage-limit"],
  [429, "usage-limit"],
  ["api_key_spend_limit_exceeded", "credit"],
  ["project_spend_limit_exceeded", "credit"],
  ["organization_spend_limit_exceeded", "credit"],
  [402, "credit"],
  ["unauthorized", "login"],
  [401, "login"],
]);

/** The error that a rollout records for a failed turn. */
export function errorIn(recorded: unknown): HostError {
  const { message, codex_error_info: info } = objectOf(recorded);
  const code = textOf(info) ?? objectOf(Object.values(objectOf(info))[0]).http_status_code;
  const text = textOf(message) ?? "";
  // For some statuses the message is the provider's whole JSON body.
  const inBody = textOf(objectOf(objectOf(parseJson(text)).error).message);
  return { message: inBody ?? text, cause: CAUSES.get(code) ?? "other" };
}
