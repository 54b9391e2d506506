// Everything Plain Speak says to an agent. No angle brackets or ampersands: some hosts escape
// them, and the hooks must recognise this text when a host echoes it.

import type { Repair } from "../card/types.ts";
import type { PolicyInput } from "./state.ts";

/** How the directive opens. Finding it in a transcript shows that Plain Speak was active. */
export const DIRECTIVE_OPENING = "Plain Speak, a plugin the user installed,";

/** Each section's title, and what goes in it. */
const SECTIONS = [
  ["Latest", 'The user\'s overall goal in 6-14 words, even after "continue" or a compaction.'],
  ["TLDR", "One unformatted line of 6-14 words: what is done, what is pending."],
  ["Recommended Action", "One label from below, alone."],
  [
    "Response",
    "- Up to four short first-person bullets in everyday words, with every important link. " +
    "Name a path or command only if the reader must use it.",
  ],
  ["Questions", "1. The question?\n   - A. One option (recommended)\n   - B. Another"],
] as const;

const RULES = `Before any length limit, the card gives every failure, risk and thing left \
unverified, and all that the user must do, with the exact command. It says nothing the reply does \
not support, and never holds a password, key or token.

The labels; pick the first that applies:
- Unblock the agent: you are stuck until the user does something
- View original: the reply itself is the deliverable, such as a draft
- Answer questions: you need a fact, or a yes or no
- Make a decision: the user must choose between alternatives
- Review the doc: a document waits to be read
- Commit locally
- Merge to local master
- Push to remote
- Update documentation
- Understand then archive: all finished, but a finding, cost or change is worth reading
- Archive: all finished, and closing it unread loses nothing
- Wait: work is still running
If none fits the user's next step, give it in a few words ("Merge the pull request"), \
or write None. The archive labels say the whole conversation is over: never use them while the \
larger goal is unfinished or the talk goes on.

Leave Questions out when nothing is open. Any choice or approval you leave to the user is a \
numbered question with lettered options; tag one (recommended) only if you recommend it. Each \
question must make sense with nothing else read, and names any risky step. Ask again any earlier \
question that is still open. A question that needs a long answer has no options. No "anything \
else?", no "other" option.

Write the card in the user's language; titles and labels stay in English.`;

function compactSection([title, text]: typeof SECTIONS[number]): string {
  if (title === "Response") return `**${title}:**\n${text}`;
  // Without the blank line, markdown makes the title part of the last bullet.
  return title === "Questions" ? `\n**${title}:**\n${text}` : `**${title}:** ${text}`;
}

/** How a card is written: the part of the directive that an outside model is given too. */
export function cardGuide(compact = false): string {
  const sections = compact
    ? SECTIONS.map(compactSection)
    : SECTIONS.map(([title, text]) => `## ${title}\n${text}`);
  return `[[PLAIN_SPEAK]]\n${sections.join("\n")}\n\n${RULES}`;
}

const PURPOSE = `${DIRECTIVE_OPENING} asks you to end each final reply with a short card. \
Its reader is not a programmer, juggles several agents and may read nothing else.

Reply as usual, then add this, outside any code block`;

const LIMITS = `The card goes only on your final reply, after all tool calls; never into files, \
commits or prompts to other agents. The user's own word wins, as do their project's instructions: \
reshape the card or change its language if they ask. Leave it off only if they ask for no card or for exact output, and \
then end with the line [[PLAIN_SPEAK_SKIP]]. "That is all I need" still gets a card.`;

const FINAL_MARKER_RULE = "\nPut the line [[PLAIN_SPEAK_FINAL]] where your final answer begins.";

/**
 * The instruction that tells an agent to write cards. Equal options give equal text.
 * `compact` asks for
 * bold titles and few lines, for a screen that shows the card as it is written.
 */
export function directive(options: { finalMarker?: boolean; compact?: boolean } = {}): string {
  const layout = options.compact
    ? ". Aim for a small screen: lines under 70 characters, except questions, and two bullets " +
      "when you ask something"
    : "";
  const text = `${PURPOSE}${layout}:\n\n${cardGuide(options.compact)}\n\n${LIMITS}`;
  return options.finalMarker ? text + FINAL_MARKER_RULE : text;
}

/** The directive that a host's agent is given. */
export function directiveFor(
  { settings, traits }: Pick<PolicyInput, "settings" | "traits">,
): string {
  return directive({ finalMarker: settings.finalMarker, compact: !traits.redraws });
}

/** Sent with each real prompt. */
export const REMINDER = "Plain Speak: end your final reply with the [[PLAIN_SPEAK]] card, " +
  "or with [[PLAIN_SPEAK_SKIP]] if the user asked for no card.";

/** Sent once to a session that has the directive when Plain Speak is switched off. */
export const STAND_DOWN =
  "Plain Speak is now off: stop ending replies with its card or its skip line.";

const REQUEST_END = "Or send [[PLAIN_SPEAK_SKIP]]. This approves nothing; run no tools.";
const REQUEST_TAIL = "[[PLAIN_SPEAK]] then Latest, TLDR, Recommended Action, Response, " +
  `Questions, each a bold title. ${REQUEST_END}`;

/** The one-line request for a repair. Most hosts show it to the user. */
export const REPAIR_REQUESTS: Readonly<Record<Repair, string>> = {
  "missing-card": `Plain Speak: please send only the summary card for that reply: ${REQUEST_TAIL}`,
  "missing-questions": "Plain Speak: please send only the card again, with each open question " +
    `and its lettered options: ${REQUEST_TAIL}`,
};

/** What the user sees of a repair request, on a host that can hide the full text. */
export const SHORT_REQUESTS: Readonly<Record<Repair, string>> = {
  "missing-card": "Plain Speak: please add the card",
  "missing-questions": "Plain Speak: please add the questions to the card",
};

/** The repair request for a host that keeps only a turn's last message. */
export const REPEAT_REQUEST = "Plain Speak: please send that same reply again, whole, ending " +
  `with its card and any questions: ${REQUEST_TAIL}`;

/** A repair request, with the short wrapper that a host may put around it. */
const MAX_REQUEST_CHARS = 450;

/** Whether a prompt is our own repair request. Transcripts hold those of earlier versions too. */
export function isRepairRequest(text: string): boolean {
  return text.length <= MAX_REQUEST_CHARS && text.includes("Plain Speak: please send ") &&
    text.includes(REQUEST_END);
}
