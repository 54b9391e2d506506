// A session's standing, in the words of its row.

import { clip, oneLine, plainLine } from "../card/plain.ts";
import { resumeCommand } from "../hosts/resume.ts";
import { readHeldTexts } from "../store/sessions.ts";
import { isRunning } from "../turn/activity.ts";
import type { OutputRecord } from "../turn/records.ts";
import { requestsOf } from "./requests.ts";
import type { Standing, Survey } from "./standing.ts";
import { isAtDialog, isBusy, wantsOf } from "./status.ts";
import { readRecord } from "./stored.ts";
import type { Row, Status } from "./types.ts";

const MAX_TITLE = 80;
const MAX_FOLDER = 60;

/** The summaries of sessions that have no request. */
const SUMMARIES: Partial<Record<Status, string>> = {
  quiet: "No word since it was last at work. It may have been stopped.",
  working: "At work on your last message.",
  repairing: "Writing the card for its reply.",
};

/** A row, with the record of its open card. */
export interface Item {
  row: Row;
  record: OutputRecord | null;
  /** The Latest of its newest card, open or not. */
  latest: string;
  /** Its name, if that is known already. */
  name?: string;
  /** How many damaged lines were passed over. */
  torn: number;
}

/** The last parts of a folder's path. */
export function folderName(cwd: string | null, parts = 1): string {
  const name = cwd?.split(/[\\/]/).filter(Boolean).slice(-parts).join("/") || cwd;
  return clip(oneLine(name ?? ""), MAX_FOLDER * parts) || "No folder";
}

/** Whether the user has archived a session, and it has had no news since. */
export function isArchived({ stored, news }: Standing): boolean {
  return stored.archived === news;
}

function summaryOf(status: Status, { request, queued }: Pick<Row, "request" | "queued">): string {
  if (request) return request.summary;
  if (queued.length) {
    return `${queued.length} requests are waiting. Its window shows which is first.`;
  }
  return SUMMARIES[status] ?? "Plain Speak is off for this session.";
}

/** A session's row. Its title and its resume command wait for {@linkcode complete}. */
export async function itemOf(standing: Standing, look: Survey): Promise<Item> {
  const { stored, activity, missed, closed, live, news } = standing;
  const { host, session, cwd, transcript, switched } = stored;
  const settings = await look.settingsIn(cwd);
  const off = !(switched ? switched === "on" : settings.enabled);
  const isMissed = missed && missed.id === activity.open?.id;
  const { record: newest, torn } = isMissed
    ? { record: missed, torn: 0 }
    : readRecord(look.root, stored, activity.open?.id);
  const record = activity.open && !off && settings.output !== "off" ? newest : null;

  let { status } = standing;
  const hasTexts = settings.output !== "off" && (isAtDialog(status) || status === "error");
  const texts = hasTexts ? { ...readHeldTexts(look.root, stored), ...standing.texts } : {};
  const requests = off && (status === "replied" || status === "finished")
    ? { request: null, queued: [] }
    : requestsOf({ name: `${host}/${session}`, activity, status, texts, record });
  const wants = record ? wantsOf(record) : activity.open?.wants;
  const isSettled = status === "replied"
    ? off || wants === "nothing"
    : off && status === "finished";
  if (status === "replied" && !record) status = "finished";

  const archived = isArchived(standing);
  const scripted = stored.scripted === true;
  const card = status === "replied" ? record?.card : null;
  const latest = clip(plainLine(newest?.card?.latest ?? ""), MAX_TITLE);
  const folder = folderName(cwd);
  const row: Row = {
    host,
    session,
    cwd,
    title: latest || folder,
    folder,
    status,
    ts: status === "replied" ? record!.ts : activity.dialogs.at(-1)?.ts ?? activity.ts,
    needsYou: live && !archived && !scripted && !isBusy(status) && !isSettled,
    news,
    isNew: live && !archived && !scripted && !off && !isBusy(status) && stored.looked !== news,
    closed,
    live,
    archived,
    scripted,
    off,
    summary: summaryOf(status, requests),
    ...requests,
    open: record && status !== "repairing" && !activity.queued
      ? { id: record.id, turn: record.turn, card: record.card }
      : null,
    action: card?.action ?? null,
    questions: card?.questions ?? [],
    turn: activity.turn,
    running: isRunning(activity),
    prompts: activity.prompts,
    lastPrompt: activity.lastPrompt,
    profile: stored.profile ?? null,
    transcript,
    resume: null,
    emojis: settings.emojis,
  };
  return { row, record: status === "replied" ? record : null, latest, name: standing.name, torn };
}

async function readTitle(row: Row, latest: string): Promise<string | null> {
  const { readPromptStart, readSessionName } = await import("../hosts/naming.ts");
  return await readSessionName(row) || latest || await readPromptStart(row);
}

/** Adds what takes a look at the host's files, and so is done only for the rows that are shown. */
export async function complete({ row, latest, name }: Item): Promise<void> {
  row.resume = resumeCommand(row);
  const title = name ?? (row.transcript && await readTitle(row, latest));
  row.title = clip(oneLine(title ?? ""), MAX_TITLE) || row.title;
}
