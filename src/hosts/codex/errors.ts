import { objectOf, parseJson, textOf } from "../../base/json.ts";
import type { HostError } from "../../transcript/model.ts";
import { causeOf } from "../shared/errors.ts";

/** The error that a rollout records for a failed turn. */
export function errorIn(recorded: unknown): HostError {
  const { message, codex_error_info: info } = objectOf(recorded);
  const code = textOf(info) ?? objectOf(Object.values(objectOf(info))[0]).http_status_code;
  const text = textOf(message) ?? "";
  // For some statuses the message is the provider's whole JSON body.
  const inBody = textOf(objectOf(objectOf(parseJson(text)).error).message);
  return { message: inBody ?? text, cause: causeOf(code) };
}
