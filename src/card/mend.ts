// Mends a card without a model. Each mend that changes a card is listed in `touches`. A mend may
// add to a card or raise its action. Only three remove anything: `closer`, `gate-approval` and
// `action-cleared`.

import { asksReader, standardAction } from "./action.ts";
import { advancesByItself, CIRCLES, findGate, isPipelineLine, PHASES } from "./gate.ts";
import { isRule } from "./headings.ts";
import { endsInQuestion, hasQuestionMark } from "./inline.ts";
import { findJargon } from "./jargon.ts";
import { labelOf } from "./labels.ts";
import { isArchiveAction } from "./ladder.ts";
import {
  holdsQuestion,
  isBlank,
  isProse,
  joinLines,
  type Line,
  scanLines,
  trimLines,
} from "./lines.ts";
import { carryLinks, mayBeCarried } from "./links.ts";
import { hasLetteredQuestion } from "./options.ts";
import { definitionOf, definitionsIn, referenceInliner } from "./references.ts";
import { lacksQuestions } from "./repair.ts";
import type { WrittenCard } from "./split.ts";
import type { Action, Card, CardOptions, Question, ReplyContext, Result, Touch } from "./types.ts";

const CLOSERS = [
  /^(?:is there |do you need |need |can i help with )?anything else$/,
  /^(?:is there )?anything else (?:you need|i can (?:do|help)(?: you)?(?: with| for you)?)$/,
  /^(?:is there )?anything else you(?:'d| would) like(?: me to do)?$/,
  /^(?:do you have )?any (?:other |more |further )?questions$/,
];

/** Drops a last question that is only "Anything else?". */
export function dropCloser(card: Card): Card {
  const last = card.questions.at(-1);
  if (!last || last.options.length > 0 || !/else|questions/i.test(last.text)) return card;
  const words = last.text.toLowerCase().replace("’", "'").replace(/\?$/, "");
  const isCloser = CLOSERS.some((closer) => closer.test(words));
  return isCloser ? { ...card, questions: card.questions.slice(0, -1) } : card;
}

const ASKS_TO_GO_ON =
  /\b(?:approv(?:e|ed|al)|proceed|continue|advance|go ahead|(?:move|carry) on)\b/;
/** A routine approval uses only these words. A question with any other word is kept. */
const ROUTINE_WORDS = `approve approved approval proceed proceeding continue continuing advance
  advancing go going ahead move moving carry on onto forward start starting begin ok okay ready good
  shall should may can do would is are have i we you your me it want like please reply to with into
  for and so as the this that now next phase step stage gate pipeline plan planned red team review
  build building implementation elegance pass docs documentation yes no`;
const RISKY_STEP = /\b(?:push|merg|deploy|delet|publish|releas|remov|drop)/i;

function isRoutineApproval({ text, options }: Question): boolean {
  const stem = text.toLowerCase();
  const routine = new Set(["", ...ROUTINE_WORDS.split(/\s+/)]);
  return ASKS_TO_GO_ON.test(stem) &&
    stem.split(/[\s!-/:-@[-`“”–—]+/).every((word) => routine.has(word)) &&
    !options.some((option) => RISKY_STEP.test(option.text));
}

/** Drops "approve to proceed?" where the gate advances by itself. */
function dropGateApproval(card: Card, { advancing }: ReplyContext): Card {
  const questions = card.questions.filter((question) => !advancing || !isRoutineApproval(question));
  return questions.length < card.questions.length ? { ...card, questions } : card;
}

function asks(markdown: string): boolean {
  return hasQuestionMark(markdown) && holdsQuestion(scanLines(markdown));
}

function asksAnywhere({ latest, tldr, response, questions, notes = [] }: Card): boolean {
  return questions.length > 0 || [latest, tldr, response, ...notes].some(asks);
}

/** A reply's last paragraph. A closing list counts as part of the paragraph that introduces it. */
function lastParagraph(reply: readonly Line[]): Line[] {
  const lines = trimLines(
    reply.filter((line) => !isPipelineLine(line) && !isRule(line) && !definitionOf(line)),
  );
  const start = lines.findLastIndex((line, index) =>
    !isBlank(line) && labelOf(line.clean).kind === "none" && (!index || isBlank(lines[index - 1]!))
  );
  return lines.slice(Math.max(start, 0));
}

/** The reply's last paragraph, if it ends in a question or in a question's options. */
function closingQuestion(reply: readonly Line[]): string | null {
  const lines = lastParagraph(reply);
  const firstItem = lines.findIndex(({ clean }) => labelOf(clean).kind !== "none");
  const ends = [lines.at(-1), trimLines(lines.slice(0, Math.max(firstItem, 0))).at(-1)];
  const isAsked = ends.some((line) => line && isProse(line) && endsInQuestion(line.clean));
  if (!isAsked) return null;
  const definitions = definitionsIn(reply);
  const inline = referenceInliner((name) => definitions.get(name));
  return inline(lines.map(({ clean }) => clean).join("\n"));
}

/** Replaces a card's action. The old action's detail becomes a note. */
function withAction(card: Card, action: Action | null): Card {
  const detail = card.action?.detail;
  return { ...card, action, notes: [...detail ? [detail] : [], ...card.notes ?? []] };
}

/** Clears an action that asks for answers when nothing is asked anywhere. */
function clearAction(card: Card, { reply, advancing }: ReplyContext): Card {
  if (!asksReader(card.action) || asksAnywhere(card)) return card;
  const asked = hasLetteredQuestion(reply) ||
    (!advancing && (holdsQuestion(lastParagraph(reply)) || closingQuestion(reply) !== null));
  return asked ? card : withAction(card, null);
}

/** Whether a note only says that the work is over: "The rename is complete on every screen." */
function isAllClear(note: string): boolean {
  return /^(?:none\W+)?(?:the|all|everything|it)\b[\w ]{0,60} (?:complete|done|finished|set)[\w ]*\.?$/i
    .test(note) && !/\b(?:but|except|not|needs?|must|still|once|when|your?)\b/i.test(note);
}

/** Keeps a card in sight while it or its reply asks something, it has a note, or work is running. */
function raiseAction(card: Card, { reply, advancing, options }: ReplyContext): Card {
  const { action, response, questions, notes = [] } = card;
  const answer = standardAction("answer-questions");
  if (!action) return questions.length > 0 ? withAction(card, answer) : card;
  // A Wait card with questions is in sight already.
  const isWait = action.id === "wait" && questions.length === 0;
  if (!isWait && !isArchiveAction(action.id)) return card;
  if (isWait ? [response, ...notes].some(asks) : asksAnywhere(card)) {
    return withAction(card, answer);
  }
  const question = advancing ? null : closingQuestion(reply);
  if (question !== null) {
    const note = mayBeCarried(question) ? question : "The full reply ends with a question.";
    return withAction({ ...card, notes: [...notes, note] }, answer);
  }
  if (isWait) return card;
  if (!notes.every(isAllClear)) {
    return withAction(card, { id: "custom", label: "Read the note first", detail: "" });
  }
  return options.backgroundWork ? withAction(card, standardAction("wait")) : card;
}

/** Opens the TLDR of a gate report with its phase emoji and circle, each once. */
function addGateGlyphs(card: Card, { gate }: ReplyContext): Card {
  if (!gate) return card;
  const [emoji, circle] = [PHASES.find(({ id }) => id === gate.phase)!.emoji, CIRCLES[gate.status]];
  const pair = new RegExp(`^(?:${[...emoji][0]}|${circle}|\ufe0f|\\s)+`, "u");
  const tldr = `${emoji} ${circle} ${card.tldr.replace(pair, "")}`.trimEnd();
  return tldr === card.tldr ? card : { ...card, tldr };
}

/** Every mend, in the order they run. A mend that changes nothing returns the same object. */
export const MENDS: readonly (readonly [Touch, (card: Card, context: ReplyContext) => Card])[] = [
  ["closer", dropCloser],
  ["gate-approval", dropGateApproval],
  ["action-raised", raiseAction],
  ["action-cleared", clearAction],
  ["links", carryLinks],
  ["gate-glyphs", addGateGlyphs],
];

export function replyContext(reply: readonly Line[], options: CardOptions): ReplyContext {
  const gate = findGate(reply);
  return { reply, gate, advancing: advancesByItself(gate, options), options };
}

/** Attaches a card to a reply, and mends it. */
export function applyCard(written: WrittenCard, context: ReplyContext): Result {
  let card = written.card;
  const touches: Touch[] = [];
  for (const [name, mend] of MENDS) {
    const mended = mend(card, context);
    if (mended !== card) touches.push(name);
    card = mended;
  }
  const { latest, tldr, response } = written.card;
  const hasJargon = context.options.scrubJargon !== false &&
    findJargon(`${latest}\n${tldr}\n${response}`).length > 0;
  return {
    outcome: "applied",
    reason: written.marked ? "marked" : "unmarked",
    reply: joinLines(context.reply),
    card,
    rawCard: written.raw,
    gate: context.gate,
    touches,
    warnings: hasJargon ? [...written.warnings, "jargon"] : written.warnings,
    repair: lacksQuestions(written.card, context) ? "missing-questions" : null,
  };
}
