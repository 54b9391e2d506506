// Turns a session's snapshot into its row in the inbox.

import { clipMiddle, oneLine, plainLine } from "../card/plain.ts";
import { resumeCommand } from "../hosts/resume.ts";
import { readHeldTexts } from "../store/sessions.ts";
import { isRunning } from "../turn/activity.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { ReadContext } from "./observe.ts";
import { reconcile, type Snapshot } from "./reconcile.ts";
import { requestsOf } from "./requests.ts";
import { isAtDialog, isBusy } from "./status.ts";
import { readRecord } from "./stored.ts";
import type { Row, Status } from "./types.ts";

const MAX_TITLE = 80;
const MAX_FOLDER = 60;

/** The summaries of sessions that have no request. */
const SUMMARIES: Partial<Record<Status, string>> = {
  quiet: "It has been silent for a long time. Check its window.",
  working: "At work on your last message.",
  repairing: "Writing the card for its reply.",
};

/** A row, with the data that it was built from. */
export interface InboxItem {
  row: Row;
  /** The open card's record, while the status is `replied`. */
  record: OutputRecord | null;
  /** The Latest section of its newest card, whether or not that card is open. */
  latest: string;
  /** The session's name, if the host's report has it. */
  name?: string;
  /** How many damaged lines were skipped. */
  torn: number;
}

/** The last parts of a folder's path. */
export function folderName(cwd: string | null, parts = 1): string {
  const name = cwd?.split(/[\\/]/).filter(Boolean).slice(-parts).join("/") || cwd;
  return clipMiddle(oneLine(name ?? ""), MAX_FOLDER * parts) || "No folder";
}

function summaryOf(
  snapshot: Snapshot,
  { request, queued }: Pick<Row, "request" | "queued">,
): string {
  const { activity, status, stalled, live } = snapshot;
  if (!live && activity.leftAtDialog && status !== "replied") {
    return "Its window closed while it was waiting for your answer.";
  }
  if (request && stalled) {
    const why = activity.expects === "nothing"
      ? "nothing is running"
      : "nothing has happened for half an hour";
    return `It said to wait, but ${why}. ${request.summary}`;
  }
  if (request) return request.summary;
  if (queued.length) {
    return `${queued.length} requests are waiting. Its window shows which is first.`;
  }
  return SUMMARIES[status] ?? "Plain Speak is off for this session.";
}

/** Builds a session's row. {@linkcode addTitleAndResume} supplies the two remaining fields. */
export async function buildItem(
  { observed, activity }: Snapshot,
  context: ReadContext,
): Promise<InboxItem> {
  const { hooks, closed, report } = observed;
  const { host, session, cwd, transcript } = hooks;
  const settings = await context.settingsIn(cwd);
  const storesText = settings.output !== "off";
  const missed = observed.transcript?.records.find(({ id }) => id === activity.open?.id);
  const { record: newest, torn } = missed
    ? { record: missed, torn: 0 }
    : readRecord(context.root, hooks, activity.open?.id);
  // A reply that was stored before `output` was switched off is still shown.
  const isReplyStored = newest !== null && (storesText || !missed);
  const snapshot = reconcile({ ...observed, settings, isReplyStored });
  const { status, live, off, fold, news, needsYou, stalled, unanswered } = snapshot;

  const record = activity.open && isReplyStored && !off ? newest : null;
  const hasTexts = storesText && (isAtDialog(status) || status === "error");
  const requests = requestsOf(
    snapshot,
    record,
    hasTexts ? readHeldTexts(context.root, hooks) : null,
  );
  const card = status === "replied" ? record!.card : null;
  const latest = clipMiddle(plainLine(newest?.card?.latest ?? ""), MAX_TITLE);
  const folder = folderName(cwd);
  const row: Row = {
    host,
    session,
    cwd,
    title: latest || folder,
    folder,
    status,
    ts: status === "replied" ? record!.ts : activity.dialogs[0]?.ts ?? activity.ts,
    needsYou,
    news,
    isNew: fold === null && !off && !isBusy(status) && hooks.looked !== news,
    closed,
    live,
    stalled,
    unanswered,
    rewound: status === "interrupted" && activity.rewound !== undefined,
    archived: fold === "archived",
    scripted: hooks.scripted === true,
    off,
    summary: summaryOf(snapshot, requests),
    ...requests,
    openCard: record && status !== "repairing" && !activity.queued
      ? { id: record.id, turn: record.turn, card: record.card }
      : null,
    action: card?.action ?? null,
    questions: card?.questions ?? [],
    turn: activity.turn,
    running: isRunning(activity),
    prompts: activity.prompts,
    lastPrompt: activity.lastPrompt,
    profile: hooks.profile ?? null,
    mode: hooks.mode ?? null,
    transcript,
    resume: null,
    emojis: settings.emojis,
  };
  return { row, record: status === "replied" ? record : null, latest, name: report?.name, torn };
}

async function readTitle(row: Row, latest: string): Promise<string | null> {
  const { readPromptStart, readSessionName } = await import("../hosts/naming.ts");
  return await readSessionName(row) || latest || await readPromptStart(row);
}

/**
 * Adds the title and the resume command. This reads files, so call it only for rows that are shown.
 */
export async function addTitleAndResume({ row, latest, name }: InboxItem): Promise<void> {
  row.resume = resumeCommand(row);
  const title = name ?? (row.transcript && await readTitle(row, latest));
  row.title = clipMiddle(oneLine(title ?? ""), MAX_TITLE) || row.title;
}
