// A line of `inbox --json`. Its published schema is in scripts/stream_schemas.ts.

import type { Refusal } from "../answer/refusal.ts";
import { refusalFor } from "../answer/send.ts";
import type { Env } from "../config/paths.ts";
import type { Item } from "../session/row.ts";
import type { Request, Row } from "../session/types.ts";
import type { OutputRecord } from "../turn/records.ts";

/** A request as scripts get it. `refusal` is `null` if it can be answered now. */
export type RequestLine = Omit<Request, "dialog" | "hasContent"> & { refusal: Refusal | null };

type RowField =
  | "status"
  | "resume"
  | "title"
  | "summary"
  | "needsYou"
  | "closed"
  | "unanswered"
  | "archived"
  | "scripted";

/** An output record, with the fields of its session's row. */
export interface InboxLine extends OutputRecord, Pick<Row, RowField> {
  open: RequestLine | null;
  queued: RequestLine[];
}

/** The record of a turn that has no reply, so that every line has the same shape. */
function blankRecord({ host, session, cwd, transcript, ts }: Row): OutputRecord {
  return {
    v: 1,
    id: "",
    ts,
    host,
    session,
    turn: "",
    cwd,
    transcript,
    pending: false,
    outcome: "skipped",
    reason: "empty",
    reply: "",
    card: null,
    rawCard: null,
    gate: null,
    touches: [],
    warnings: [],
    repair: null,
  };
}

async function requestLine(env: Env, row: Row, request: Request): Promise<RequestLine> {
  const { dialog: _dialog, hasContent: _hasContent, ...shown } = request;
  return { ...shown, refusal: await refusalFor(env, row, request) };
}

/** A session's line. */
export async function inboxLine(env: Env, { row, record }: Item): Promise<InboxLine> {
  const { status, resume, title, summary, needsYou, closed, unanswered, archived, scripted } = row;
  return {
    ...record ?? blankRecord(row),
    ...{ status, resume, title, summary, needsYou, closed, unanswered, archived, scripted },
    open: row.request && await requestLine(env, row, row.request),
    queued: await Promise.all(row.queued.map((request) => requestLine(env, row, request))),
  };
}
