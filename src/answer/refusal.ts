// When an answer must not be sent. Pure: the page and Claude Code's module use it too.

/** Each reason why an answer did not reach the agent, as the user is told it. */
export const REFUSALS = {
  "switched-off": "Answering is switched off in your settings.",
  "agent-shell": "This is an agent's own shell, and an agent must not answer for you. " +
    "Use a terminal of your own.",
  closed: "This session is closed. Resume it, and paste your answer there.",
  "no-route": "This agent offers no way to be answered from outside its window.",
  "not-listening": "This session is not listening for answers: the agent is too old, blocks " +
    "plugins, or was started before Plain Speak was set up. For help, run: plain-speak doctor",
  dialog: "A dialog is open in the agent's window. Deal with it there first.",
  "moved-on": "The conversation has moved on since that card.",
  "newer-card": "A newer card has come. Read that one first.",
  busy: "The agent is at work. Send this when it has finished.",
  "already-sent": "An answer to this card has been sent already.",
  "not-taken": "The agent did not take the answer in time. It was withdrawn, and will not " +
    "arrive later.",
  "host-error": "The agent would not take the answer. Paste it into its window.",
  unconfirmed: "The agent has not confirmed the answer, so it may or may not have arrived. " +
    "Look in its window.",
} as const;

/** One of {@linkcode REFUSALS}. */
export type Refusal = keyof typeof REFUSALS;

/** What became of an answer. Only `unconfirmed` leaves that in doubt. */
export type Outcome = "sent" | Refusal;

/** How a session stands at this moment. */
export interface Standing {
  /** The `answering` setting. */
  answering: boolean;
  closed: boolean;
  dialog: boolean;
  /** Whether a turn is running, behind which an answer would wait. */
  busy: boolean;
  /** The id of the open card, or `null` if the user has typed since the last one. */
  openCard: string | null;
  /** The id of the last card to which an answer went out. */
  answeredCard: string | null;
}

/** Why an answer to this card must not be sent now, or `null` if it may be. */
export function refusalOf(card: string, standing: Standing): Refusal | null {
  if (!standing.answering) return "switched-off";
  if (standing.answeredCard === card) return "already-sent";
  if (standing.closed) return "closed";
  if (standing.dialog) return "dialog";
  if (standing.openCard === null) return "moved-on";
  if (standing.openCard !== card) return "newer-card";
  return standing.busy ? "busy" : null;
}
