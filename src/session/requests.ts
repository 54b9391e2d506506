// Lists what a session is waiting for its user to do.

import { fingerprint } from "../base/fingerprint.ts";
import { clip, firstLine, oneLine, plainLine } from "../card/plain.ts";
import type { ErrorCause } from "../transcript/model.ts";
import type { OpenDialog } from "../turn/activity.ts";
import { type DialogContent, dialogContent, withinLimit } from "../turn/dialog.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { HeldTexts } from "../turn/state.ts";
import type { Snapshot } from "./reconcile.ts";
import { asksUser, isAtDialog } from "./status.ts";
import type { Request } from "./types.ts";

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
  rewound: "You went back to an earlier point. Tell it how to continue.",
  finished: "It ended its turn without a reply. Tell it how to continue.",
} as const;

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

/**
 * A dialog's content. The sources are tried in order: the host's report, the hook, the transcript.
 */
function contentOf(
  dialog: OpenDialog,
  { observed }: Snapshot,
  texts: HeldTexts,
): DialogContent | undefined {
  const listed = observed.report?.dialogs?.find(({ hostId }) => hostId === dialog.hostId);
  const { asked } = observed.transcript ?? {};
  // A hook stores its text just before its state, so an inferred dialog could have the same number.
  const held = dialog.seq <= observed.hooks.activity.seq ? texts[dialog.seq]?.content : undefined;
  const isAsked = !dialog.agent && !dialog.hostId && asked?.kind === dialog.kind;
  const content = listed ? listed.content : held ?? (isAsked ? asked : undefined);
  return content && withinLimit(content);
}

/** An id that no other session's request can have. */
function requestId(
  kind: Request["kind"],
  { observed: { hooks } }: Snapshot,
  parts: unknown[],
): string {
  return `${kind}-${fingerprint(JSON.stringify([hooks.host, hooks.session, ...parts]))}`;
}

function dialogRequest(dialog: OpenDialog, snapshot: Snapshot, texts: HeldTexts | null): Request {
  const { kind, tool, agent, hostId = null, seq, ts } = dialog;
  const content = texts && contentOf(dialog, snapshot, texts);
  // The id covers the content, so an answer cannot apply to anything but what was shown.
  const id = requestId(kind, snapshot, [hostId ?? [seq, ts], content]);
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

function stoppedRequest(snapshot: Snapshot, texts: HeldTexts | null): Request {
  const { activity, status, error } = snapshot;
  const { since, prompts, turn, errorCause = error?.cause ?? "other" } = activity;
  const id = requestId("stopped", snapshot, [status, prompts, turn, since]);
  const advice = status === "error"
    ? ERROR_ADVICE[errorCause]
    : STOPPED_ADVICE[status !== "interrupted" ? "finished" : activity.rewound ? "rewound" : status];
  const detail = status === "error" && texts && (texts[since]?.error ?? error?.message) || "";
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

/**
 * The request that a session's window shows, if that is known, and its other requests. `record` is
 * the open card's record. `record` and `texts` are `null` if no text is stored.
 */
export function requestsOf(
  snapshot: Snapshot,
  record: OutputRecord | null,
  texts: HeldTexts | null,
): { request: Request | null; queued: Request[] } {
  const { activity: { dialogs, open }, status, off } = snapshot;
  if (isAtDialog(status)) {
    const { ordered, isCertain } = inWindowOrder(dialogs);
    const queued = ordered.map((dialog) => dialogRequest(dialog, snapshot, texts));
    const shown = isCertain ? queued.shift()! : null;
    return {
      request: shown,
      queued: record && asksUser(open) ? [...queued, cardRequest(record)] : queued,
    };
  }
  const only = (request: Request | null): ReturnType<typeof requestsOf> => ({
    request,
    queued: [],
  });
  if (status === "replied") return only(cardRequest(record!));
  if (status === "error" || status === "interrupted") return only(stoppedRequest(snapshot, texts));
  if (status !== "finished" || off) return only(null);
  if (!open) return only(stoppedRequest(snapshot, texts));
  const summary = "It has replied. Read the reply in its window.";
  return only(request({ id: open.id, kind: "card", summary, hasContent: false }));
}
