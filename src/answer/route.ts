// Decides whether a request can be answered now, and through which host's delivery.

import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import type { Delivery } from "../hosts/delivery.ts";
import { readRow } from "../session/list.ts";
import type { Request, Row } from "../session/types.ts";
import type { SessionKey } from "../store/layout.ts";
import type { HostId } from "../transcript/model.ts";
import { contentRefusal, findRequest, type Refusal, settingsRefusal } from "./refusal.ts";
import type { UserInput } from "./response.ts";

/** Names the request that an answer is for. */
export interface RequestRef extends SessionKey {
  /** The request's `id`, as `--card` takes it. */
  card: string | null;
}

/** A request's id, and the decision on it if the caller has one. Allowing has stricter rules. */
export type Intent = RequestRef & Pick<UserInput, "decision">;

/** A request that is open, and that the user's settings allow them to answer. */
export interface OpenRequest {
  row: Row;
  request: Request;
}

/** An open request that its host can take an answer to. */
export interface Route extends OpenRequest {
  delivery: Delivery;
}

/** The hosts that can take an answer. Each is loaded only when it is needed. */
const DELIVERIES: Partial<Record<HostId, () => Promise<{ delivery: Delivery }>>> = {
  "claude-code": () => import("../hosts/claude-code/delivery.ts"),
  codex: () => import("../hosts/codex/delivery.ts"),
  copilot: () => import("../hosts/copilot/delivery.ts"),
  opencode: () => import("../hosts/opencode/delivery.ts"),
  qwen: () => import("../hosts/qwen/delivery.ts"),
};

/** A host's way to take an answer, or `null` if it has none. */
export async function deliveryOf(host: HostId): Promise<Delivery | null> {
  return (await DELIVERIES[host]?.())?.delivery ?? null;
}

/** Checks a request against the inbox and the settings. Pass `known` to skip reading the row. */
export async function checkOpen(
  env: Env,
  intent: Intent,
  known?: Row,
): Promise<OpenRequest | Refusal> {
  const row = known ?? await readRow(env, intent);
  if (!row) return "moved-on";
  const { settings } = await loadSettings(env, row.cwd);
  const request = settingsRefusal(row, settings) ?? findRequest(row, intent.card);
  if (typeof request === "string") return request;
  return contentRefusal(request, { settings, decision: intent.decision }) ?? { row, request };
}

/** Checks a request against the inbox, the settings and its host. */
export async function findRoute(env: Env, intent: Intent, known?: Row): Promise<Route | Refusal> {
  // The host is checked first: switching approvals on would not help if it cannot take them.
  const open = await checkOpen(env, { ...intent, decision: intent.decision && "deny" }, known);
  if (typeof open === "string") return open;
  const { row, request } = open;
  const delivery = await deliveryOf(row.host);
  if (!delivery) return "no-route";
  if (!delivery.kinds.includes(request.kind)) return "in-window";
  const refusal = await delivery.check(env, row, request);
  if (refusal) return refusal;
  const hasNoFields = request.kind === "question" && !request.questions.length;
  if (hasNoFields || request.dialog?.hostId === null) return "in-window";
  const allowed = intent.decision === "allow" ? await checkOpen(env, intent, row) : open;
  return typeof allowed === "string" ? allowed : { row, request, delivery };
}
