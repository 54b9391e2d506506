// When an answer must not be sent. Pure: the page and Claude Code's module use it too.

import type { Settings } from "../config/schema.ts";
import { isAtDialog } from "../session/status.ts";
import type { Request, Row } from "../session/types.ts";
import { isDemoSession } from "../turn/records.ts";

/** Each reason why an answer did not reach the agent, in the words that the user reads. */
export const REFUSALS = {
  "switched-off": "Answering is switched off in your settings. To switch it on, run: " +
    "plain-speak config answering true",
  "agent-shell": "This is an agent's own shell, and an agent must not answer for you. " +
    "Use a terminal of your own.",
  demo: "This is a demo, so there is no agent to answer.",
  closed: "This session is closed. Resume it, and paste your answer there.",
  "maybe-left": "Another conversation has been opened since, so this one may no longer be on " +
    "screen. Paste your answer into its window.",
  "no-route": "Plain Speak cannot send to this agent. Answer in its window.",
  "not-set-up":
    "Sending to this agent is not set up, so answer in its window. To set it up, run: " +
    "plain-speak install --answering",
  "not-listening": "This session cannot be reached: the agent is too old, blocks plugins, or was " +
    "started before Plain Speak was set up. For help, run: plain-speak doctor",
  "in-window": "This agent accepts an answer to this only in its own window. Answer it there.",
  subagent: "One of the agent's helpers is asking. Answer it in the agent's window.",
  "after-esc": "After Esc, this agent accepts a message only in its own window. Type there to " +
    "continue.",
  "not-shown": "Plain Speak cannot show what is being asked. Answer it in the agent's window.",
  dialog: "The agent is waiting for a permission, a plan's approval or an answer to its own " +
    "question. Deal with that first.",
  "several-open": "Several requests are open. Name one with --card, or answer in the window.",
  "nothing-to-approve": "No step or plan is waiting for your approval.",
  "not-offered": "That is not one of the answers that this request offers.",
  "approvals-off": "Allowing steps from the inbox is switched off, so allow this in the agent's " +
    "window. To switch it on, run: plain-speak config approvals true",
  "too-large":
    "This is too long to show in full, so it can be approved only in the agent's window.",
  changed: "The plan or step has changed since it was shown. Read it in the agent's window.",
  "no-records": "Plain Speak or its output is off here, so the request was not stored. Answer in " +
    "the agent's window.",
  "moved-on":
    "That is no longer waiting for an answer. It was answered in the agent's window, or " +
    "the conversation has moved on.",
  "newer-card": "A newer card has come. Read that one first.",
  busy: "The agent is working. You can answer when it has finished.",
  "already-sent": "An answer to this has gone out already. Look in the agent's window.",
  "not-taken": "The agent did not take the answer in time. It was withdrawn, and will not " +
    "arrive later.",
  cancelled: "You cancelled the answer, and it will not arrive later.",
  "local-error":
    "Plain Speak could not write a file or lost its connection, so nothing was sent. " +
    "Check that the disk is not full, then try again.",
  "host-error": "The agent, or one of your own hooks, blocked the answer. Look in the agent's " +
    "window for the reason.",
  unconfirmed: "The agent has not confirmed the answer, so it may or may not have arrived. " +
    "Look in its window.",
} as const;

/** One of {@linkcode REFUSALS}. */
export type Refusal = keyof typeof REFUSALS;

/** The result of sending an answer. Only `unconfirmed` leaves delivery uncertain. */
export type Outcome = "sent" | Refusal;

const DIALOG_ID = /^(permission|question|plan)-/;

/** The open request with this id, or else why there is none to answer. */
export function findRequest(row: Row, id: string | null): Request | Refusal {
  if (isDemoSession(row.session)) return "demo";
  if (row.closed) return "closed";
  const found = [row.request, ...row.queued].find((request) => request?.id === id);
  if (found?.dialog) return found;
  if (DIALOG_ID.test(id ?? "")) return "moved-on";
  if (isAtDialog(row.status)) return "dialog";
  const isOpenCard = row.openCard?.id === id;
  if (!found && !isOpenCard) return row.openCard ? "newer-card" : "moved-on";
  // A card stays open when a turn that the host began fails. Any prompt continues that session.
  return row.running ? "busy" : found ?? row.request ?? "moved-on";
}

/** Why the user's settings rule out any answer to a session, or `null` if they do not. */
export function settingsRefusal(row: Row, { answering }: Settings): Refusal | null {
  return !answering ? "switched-off" : row.off ? "no-records" : null;
}

/** Why a request's content rules out answering it, or with `allow`, approving it. */
export function contentRefusal(
  { kind, hasContent, omitted, detail }: Request,
  { settings, decision }: { settings: Settings; decision?: "allow" | "deny" },
): Refusal | null {
  if (!hasContent) return settings.output === "off" ? "no-records" : "not-shown";
  if (decision && kind !== "permission" && kind !== "plan") return "nothing-to-approve";
  if (kind === "question" && omitted) return "not-shown";
  if (decision !== "allow") return null;
  if (omitted) return "too-large";
  if (kind === "plan") return detail ? null : "not-shown";
  return settings.approvals ? null : "approvals-off";
}
