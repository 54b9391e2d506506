// Decides whether a request can be answered now, and through which host's delivery.

import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import type { Delivery } from "../hosts/delivery.ts";
import { readRow } from "../session/list.ts";
import type { Request, Row } from "../session/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { CardRef } from "./claim.ts";
import { contentRefusal, findRequest, type Refusal, settingsRefusal } from "./refusal.ts";
import type { UserInput } from "./response.ts";

/** A request's id, and the decision on it if the caller has one. Allowing has stricter rules. */
export type Intent = CardRef & Pick<UserInput, "decision">;

/** A request that is open, and that the user's settings allow them to answer. */
export interface OpenRequest {
  row: Row;
  request: Request;
}

/** An open request that its host can take an answer to. */
export interface Route extends OpenRequest {
  delivery: Delivery;
}

/** A host's way to take an answer, or `null` if it has none. */
export async function deliveryOf(host: HostId): Promise<Delivery | null> {
  try {
    return (await import(`../hosts/${host}/delivery.ts`)).delivery;
  } catch {
    return null;
  }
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
  const open = await checkOpen(env, intent, known);
  // Switching approvals on would not help on a host that cannot take them.
  const found = open === "approvals-off"
    ? await findRoute(env, { ...intent, decision: "deny" }, known)
    : open;
  if (typeof found === "string") return found;
  if (typeof open === "string") return open;
  const { row, request } = open;
  const delivery = await deliveryOf(row.host);
  if (!delivery) return "no-route";
  if (!(delivery.kinds ?? ["card", "stopped"]).includes(request.kind)) return "in-window";
  const refusal = await delivery.check(env, row, request);
  if (refusal) return refusal;
  return request.dialog?.hostId === null ? "in-window" : { row, request, delivery };
}
