// The wording that the terminal and the page share.

import { counted } from "../base/words.ts";
import { actionEmoji } from "../card/ladder.ts";
import type { Action, Gate } from "../card/types.ts";
import { hostName } from "../transcript/model.ts";
import { groupOf } from "../session/status.ts";
import type { Row, Status } from "../session/types.ts";
import { clip, oneLine, plainLine } from "../card/plain.ts";
import { isDemoSession } from "../turn/records.ts";

const MAX_NAME = 60;
const MAX_LABEL = 160;

/** How long ago a time was, as in "5 min ago". */
export function ago(ts: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(ts)) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} ago`;
}

/** The last part of a session's folder. */
export function projectName(cwd: string | null): string {
  return clip(oneLine(cwd?.split(/[\\/]/).findLast(Boolean) ?? cwd ?? ""), MAX_NAME) || "No folder";
}

/** The name of a session's host. */
export function agentName({ host, session }: Pick<Row, "host" | "session">): string {
  return isDemoSession(session) ? `${hostName(host)} (demo)` : hostName(host);
}

/** An action as one line, with its detail. */
function actionLine({ label, detail }: Action): string {
  return plainLine(detail ? `${label} — ${detail}` : label);
}

const STATUS_LABELS: Readonly<Record<Status, readonly [emoji: string, label: string]>> = {
  permission: ["🔐", "Needs your permission"],
  question: ["✋", "Asked you a question"],
  error: ["⚠️", "Stopped by an error"],
  interrupted: ["⏸️", "Interrupted"],
  replied: ["", "Replied"],
  finished: ["", "Ended its turn"],
  quiet: ["", "Went quiet"],
  working: ["", "Working"],
  repairing: ["", "Working"],
};

/** What a session waits for, in a few words. The emoji may be `""`. */
export function rowLabel(row: Row): { emoji: string; label: string } {
  const { status, action, stalled, request } = row;
  if (stalled) return { emoji: "⏳", label: "May be stuck" };
  if (row.rewound) return { emoji: "⏪", label: "Rewound" };
  if (request?.kind === "plan") return { emoji: "📋", label: "Has a plan to approve" };
  if (row.unanswered && !action) return { emoji: "", label: "Left unanswered" };
  if (action) return { emoji: actionEmoji(action.id), label: clip(actionLine(action), MAX_LABEL) };
  const [emoji, label] = STATUS_LABELS[status];
  return { emoji, label };
}

/** The inbox in one sentence. */
export function headline(rows: readonly Row[]): string {
  const waiting = rows.filter(({ needsYou }) => needsYou).length;
  if (waiting) return `${counted(waiting, "agent")} ${waiting === 1 ? "needs" : "need"} you`;
  const unread = rows.filter((row) =>
    groupOf(row) === "done" && row.action?.id === "understand-archive"
  );
  return unread.length ? `${counted(unread.length, "session")} to look at` : "Nothing needs you";
}

/** Shown above the inbox while Plain Speak is switched off. */
export const OFF_NOTICE = "Plain Speak is off, so no card is open. To switch it on: plain-speak on";

const PHASES: readonly (readonly [Gate["phase"], string])[] = [
  ["plan", "Plan"],
  ["red-team", "Red team"],
  ["build", "Build"],
  ["elegance", "Elegance"],
  ["docs", "Docs"],
  ["merge", "Merge"],
];

/** One of a pipeline's six phases, with its state after a gate report. */
interface Phase {
  name: string;
  state: "done" | "needs you" | "blocked" | "to come";
  current: boolean;
}

/** The six-phase stepper for a gate report. */
export function stepper({ phase, status }: Gate): Phase[] {
  const at = PHASES.findIndex(([id]) => id === phase);
  const now = ({ green: "done", yellow: "needs you", red: "blocked" } as const)[status];
  return PHASES.map(([, name], index) => ({
    name,
    state: index < at ? "done" : index === at ? now : "to come",
    current: index === at,
  }));
}

/** Thinking is shown only as its length. Some hosts do not give the length. */
export function thinkingLabel(chars: number): string {
  return chars ? `Thinking, ${counted(chars, "character")}` : "Thinking";
}
