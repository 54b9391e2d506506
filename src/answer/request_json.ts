// A session's requests as scripts get them, from `inbox --json` and `watch --json`.

import type { Env } from "../config/paths.ts";
import type { Request, Row } from "../session/types.ts";
import type { Refusal } from "./refusal.ts";
import { refusalFor } from "./send.ts";

/** One request. `refusal` is `null` if it can be answered now. */
type RequestJson = Omit<Request, "dialog" | "hasContent"> & { refusal: Refusal | null };

/** The request that a session's window shows, and its other requests. */
export interface RequestsJson {
  open: RequestJson | null;
  queued: RequestJson[];
}

/** A row's requests, each with the reason why it cannot be answered. */
export async function requestsJson(env: Env, row: Row): Promise<RequestsJson> {
  async function toJson(request: Request): Promise<RequestJson> {
    const { dialog: _dialog, hasContent: _hasContent, ...shown } = request;
    return { ...shown, refusal: await refusalFor(env, row, request) };
  }
  return {
    open: row.request && await toJson(row.request),
    queued: await Promise.all(row.queued.map(toJson)),
  };
}
