// When an answer must not be sent. Pure: the page and Claude Code's module use it too.

import { isAtDialog } from "../session/status.ts";
import type { Row } from "../session/types.ts";
import { isDemoSession } from "../turn/records.ts";

/** Each reason why an answer did not reach the agent, as the user is told it. */
export const REFUSALS = {
  "switched-off": "Answering is switched off in your settings.",
  "agent-shell": "This is an agent's own shell, and an agent must not answer for you. " +
    "Use a terminal of your own.",
  demo: "This is a demo, so there is no agent to answer.",
  closed: "This session is closed. Resume it, and paste your answer there.",
  "maybe-left": "Another conversation has been opened since, so this one may no longer be on " +
    "screen. Paste your answer into its window.",
  "no-route": "Plain Speak cannot send to this agent. Copy your answer into its window.",
  "not-listening": "This session cannot be reached: the agent is too old, blocks plugins, or was " +
    "started before Plain Speak was set up. For help, run: plain-speak doctor",
  dialog: "A dialog is open in the agent's window. Deal with it there first.",
  "no-records": "No card is stored to answer, since Plain Speak or its output is off here.",
  "moved-on": "No card is waiting for an answer: the conversation has moved on.",
  "newer-card": "A newer card has come. Read that one first.",
  busy: "The agent is at work, and cannot be answered until it has finished.",
  "already-sent": "An answer to this card has gone out already. Look in the agent's window.",
  "not-taken": "The agent did not take the answer in time. It was withdrawn, and will not " +
    "arrive later.",
  cancelled: "You cancelled the answer. It was withdrawn, and will not arrive later.",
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

/** What became of an answer. Only `unconfirmed` leaves that in doubt. */
export type Outcome = "sent" | Refusal;

/** Why a session's row rules out an answer to this card, or `null` if it does not. */
export function refusalOf(card: string | null, row: Row): Refusal | null {
  if (isDemoSession(row.session)) return "demo";
  if (row.closed) return "closed";
  if (isAtDialog(row.status)) return "dialog";
  if (!row.open) return "moved-on";
  if (row.open.id !== card) return "newer-card";
  return row.running ? "busy" : null;
}
