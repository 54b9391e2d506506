// Classifies a failed request to the model by the host's error code or the HTTP status.

import type { ErrorCause } from "../../transcript/model.ts";

const CAUSES: ReadonlyMap<unknown, ErrorCause> = new Map<unknown, ErrorCause>([
  [401, "login"],
  [402, "credit"],
  [429, "usage-limit"],
  // Claude Code and Qwen Code.
  ["rate_limit", "usage-limit"],
  ["billing_error", "credit"],
  ["authentication_failed", "login"],
  ["oauth_org_not_allowed", "login"],
  ["verification_required", "login"],
  ["cloud_credential_error", "login"],
  // Codex.
  ["usage_limit_exceeded", "usage-limit"],
  ["rate_limit_exceeded", "usage-limit"],
  ["api_key_spend_limit_exceeded", "credit"],
  ["project_spend_limit_exceeded", "credit"],
  ["organization_spend_limit_exceeded", "credit"],
  ["unauthorized", "login"],
  // Copilot CLI.
  ["quota", "usage-limit"],
  ["authentication", "login"],
  // Gemini CLI.
  ["RESOURCE_EXHAUSTED", "usage-limit"],
  ["API_KEY_INVALID", "login"],
  // Kimi Code.
  ["APIProviderRateLimitError", "usage-limit"],
  ["APIProviderQuotaExhaustedError", "credit"],
  ["provider.auth_error", "login"],
  ["auth.login_required", "login"],
  // OpenCode.
  ["ProviderAuthError", "login"],
]);

/** The cause that the first known code stands for. Pass the most specific code first. */
export function causeOf(...codes: unknown[]): ErrorCause {
  return CAUSES.get(codes.find((code) => CAUSES.has(code))) ?? "other";
}
