// A line of `inbox --json`. Its published schema is in scripts/stream_schemas.ts.

import { type RequestsJson, requestsJson } from "../answer/request_json.ts";
import type { Env } from "../config/paths.ts";
import type { InboxItem } from "../session/row.ts";
import type { Row } from "../session/types.ts";
import type { OutputRecord } from "../turn/records.ts";

type RowField =
  | "status"
  | "resume"
  | "title"
  | "summary"
  | "needsYou"
  | "closed"
  | "unanswered"
  | "archived"
  | "scripted"
  | "mode";

/** An output record, with the fields of its session's row. */
export interface InboxLine extends OutputRecord, Pick<Row, RowField>, RequestsJson {}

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

/** A session's line. */
export async function inboxLine(env: Env, { row, record }: InboxItem): Promise<InboxLine> {
  const { status, resume, title, summary, mode } = row;
  const { needsYou, closed, unanswered, archived, scripted } = row;
  return {
    ...record ?? blankRecord(row),
    ...{ status, resume, title, summary, mode, needsYou, closed, unanswered, archived, scripted },
    ...await requestsJson(env, row),
  };
}
