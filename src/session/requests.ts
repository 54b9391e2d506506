// Lists what a session is waiting for its user to do.

import { fingerprint } from "../base/fingerprint.ts";
import { clip, firstLine, oneLine, plainLine } from "../card/plain.ts";
import type { ErrorCause } from "../transcript/model.ts";
import type { Activity, OpenDialog } from "../turn/activity.ts";
import { type DialogContent, dialogContent } from "../turn/dialog.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { HeldTexts } from "../turn/state.ts";
import { wantsOf } from "./status.ts";
import type { Request, Status } from "./types.ts";

const MAX_SUMMARY = 240;

/** Hooks that start this close together may report their dialogs in either order. */
const HOOK_RACE_MS = 1000;

const ERROR_ADVICE: Readonly<Record<ErrorCause, string>> = {
  "usage-limit": "You have reached a usage limit. Wait until it resets, then continue.",
  credit: "Your account has run out of credit. Add credit, then continue.",
  login: "The agent is not signed in. Sign in again in its window, then continue.",
  other: "A request to the model failed. Try again.",
};

const STOPPED_ADVICE = {
  interrupted: "It was stopped before it had finished. Tell it how to continue.",
  finished: "It ended its turn without a reply. Tell it how to continue.",
} as const;

/** What the requests of one session are made from. */
interface Sources {
  /** `HOST/SESSION`. */
  name: string;
  activity: Activity;
  status: Status;
  texts: HeldTexts;
  /** The reply that awaits the user, or `null` if there is none or its text is not stored. */
  record: OutputRecord | null;
}

function request(fields: Pick<Request, "id" | "kind" | "summary"> & Partial<Request>): Request {
  const empty = { ...dialogContent({ kind: "permission" }), advice: "", dialog: null };
  const summary = clip(oneLine(fields.summary.slice(0, 2 * MAX_SUMMARY)), MAX_SUMMARY);
  return { ...empty, hasContent: true, ...fields, summary };
}

function dialogSummary(content: DialogContent, tool: string | null): string {
  const { kind, description, detail, format, path, questions } = content;
  if (kind === "plan") return plainLine(firstLine(detail)) || "It has a plan for you to approve.";
  if (kind === "question") return questions[0]?.text ?? description;
  if (description || format === "command") return description || detail;
  if (format === "address") return `Open: ${detail}`;
  if (format === "diff") return `Change: ${path}`;
  return path ? `${tool ?? "Use"}: ${path}` : `Use: ${tool ?? "a tool"}`;
}

function dialogRequest(dialog: OpenDialog, { name, texts }: Sources): Request {
  const { kind, tool, agent, hostId = null, seq, ts } = dialog;
  const content = texts[seq]?.content;
  // The id covers the content, so an answer cannot apply to anything but what was shown.
  const id = `${kind}-${fingerprint(JSON.stringify([name, hostId ?? [seq, ts], content]))}`;
  const origin = { tool, agent, hostId };
  if (content) {
    return request({ ...content, id, summary: dialogSummary(content, tool), dialog: origin });
  }
  const named = kind === "permission" && tool && `Use: ${tool}`;
  const summary = named || "Answer in its window.";
  return request({ id, kind, summary, dialog: origin, hasContent: false });
}

function cardRequest({ id, card, reply }: OutputRecord): Request {
  const summary = plainLine(card ? card.tldr : firstLine(reply)) || "It replied without a card.";
  const detail = card?.response ?? "";
  const questions = card?.questions ?? [];
  return request({ id, kind: "card", summary, detail, format: "markdown", questions });
}

function stoppedRequest({ name, activity, status, texts }: Sources): Request {
  const { since, prompts, turn, errorCause = "other" } = activity;
  const id = `stopped-${fingerprint(JSON.stringify([name, status, prompts, turn, since]))}`;
  const advice = status === "error"
    ? ERROR_ADVICE[errorCause]
    : STOPPED_ADVICE[status === "interrupted" ? status : "finished"];
  const detail = status === "error" && texts[since]?.error || "";
  return request({ id, kind: "stopped", summary: advice, advice, detail });
}

/** The dialogs in the order in which the window shows them, and whether the first is certain. */
function inWindowOrder(dialogs: OpenDialog[]): { ordered: OpenDialog[]; isCertain: boolean } {
  if (dialogs.every(({ order }) => order !== undefined)) {
    return { ordered: dialogs.toSorted((a, b) => a.order! - b.order!), isCertain: true };
  }
  const [first, second] = dialogs.map(({ ts }) => Date.parse(ts));
  return { ordered: dialogs, isCertain: second === undefined || second - first! > HOOK_RACE_MS };
}

/** The request that a session's window shows, if that is known, and its other requests. */
export function requestsOf(sources: Sources): { request: Request | null; queued: Request[] } {
  const { activity, status, record } = sources;
  switch (status) {
    case "permission":
    case "question": {
      const { ordered, isCertain } = inWindowOrder(activity.dialogs);
      const queued = ordered.map((dialog) => dialogRequest(dialog, sources));
      const wants = record && wantsOf(record);
      if (wants === "answers" || wants === "action") queued.push(cardRequest(record!));
      return { request: isCertain ? queued.shift()! : null, queued };
    }
    case "replied": {
      if (record) return { request: cardRequest(record), queued: [] };
      const summary = "Read its reply in its window.";
      const unread = request({ id: activity.open!.id, kind: "card", summary, hasContent: false });
      return { request: unread, queued: [] };
    }
    case "error":
    case "interrupted":
    case "finished":
      return { request: stoppedRequest(sources), queued: [] };
    default:
      return { request: null, queued: [] };
  }
}
