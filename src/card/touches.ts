// The mends. Each may add to a card or raise its action; only the first three take anything away.

import { asksReader, rungAction } from "./action.ts";
import { CIRCLES, isPipelineLine, PHASES } from "./gate.ts";
import { hasQuestionMark } from "./inline.ts";
import { isArchiveRung } from "./ladder.ts";
import { holdsQuestion, isBlank, type Line, scanLines, trimLines } from "./lines.ts";
import { hasLetteredQuestion } from "./options.ts";
import type { Action, Card, CardOptions, Gate, Question } from "./types.ts";

/** What a touch may know besides the card. */
export interface Context {
  /** The reply, without card and markers. */
  reply: readonly Line[];
  /** What the agent wrote in its card that has no field there. */
  notes: readonly string[];
  /** The words of the card that a repair replaces. */
  replaced?: readonly Line[];
  gate: Gate | null;
  /** The gate is green, and the pipeline goes on without the user. */
  advancing: boolean;
  options: CardOptions;
}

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
/** A routine approval is made of these words alone, so one that names anything else stays. */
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
export function dropGateApproval(card: Card, { advancing }: Context): Card {
  const questions = card.questions.filter((question) => !advancing || !isRoutineApproval(question));
  return questions.length < card.questions.length ? { ...card, questions } : card;
}

function asks(markdown: string): boolean {
  return hasQuestionMark(markdown) && holdsQuestion(scanLines(markdown));
}

/** Whether a question stands anywhere on a card. */
function asksAnywhere(card: Card, notes: readonly string[]): boolean {
  return card.questions.length > 0 || [card.latest, card.tldr, card.response, ...notes].some(asks);
}

function endsWithQuestion(reply: readonly Line[]): boolean {
  const lines = trimLines(reply.filter((line) => !isPipelineLine(line)));
  return holdsQuestion(lines.slice(lines.findLastIndex(isBlank) + 1));
}

/** Clears an action that asks for answers when nothing is asked anywhere. */
export function clearAction(card: Card, { reply, notes, advancing }: Context): Card {
  if (!asksReader(card.action) || asksAnywhere(card, notes)) return card;
  const asked = hasLetteredQuestion(reply) || (!advancing && endsWithQuestion(reply));
  return asked ? card : { ...card, action: null };
}

/** Whether a note only says that the work is over: "The rename is complete on every screen." */
function isAllClear(note: string): boolean {
  return /^(?:none\W+)?(?:the|all|everything|it)\b[\w ]{0,60} (?:complete|done|finished|set)[\w ]*\.?$/i
    .test(note) && !/\b(?:but|except|not|needs?|must|still|once|when|your?)\b/i.test(note);
}

/** Keeps a card from being filed away while it holds a question or a note, or work is running. */
export function raiseAction(card: Card, { notes, options }: Context): Card {
  const raised = (action: Action): Card => ({ ...card, action });
  const answer = rungAction("answer-questions");
  if (!card.action) return card.questions.length > 0 ? raised(answer) : card;
  // A card with questions is in sight whatever its action.
  if (card.action.id === "wait" && card.questions.length === 0) {
    return [card.response, ...notes].some(asks) ? raised(answer) : card;
  }
  if (!isArchiveRung(card.action.id)) return card;
  if (asksAnywhere(card, notes)) return raised(answer);
  if (!notes.every(isAllClear)) {
    return raised({ id: "custom", label: "Read the note first", detail: "" });
  }
  return options.backgroundWork ? raised(rungAction("wait")) : card;
}

/** Opens the TLDR of a gate report with its phase emoji and circle, each once. */
export function addGateGlyphs(card: Card, { gate }: Context): Card {
  if (!gate) return card;
  const [emoji, circle] = [PHASES.find(({ id }) => id === gate.phase)!.emoji, CIRCLES[gate.status]];
  const pair = new RegExp(`^(?:${[...emoji][0]}|${circle}|\ufe0f|\\s)+`, "u");
  const tldr = `${emoji} ${circle} ${card.tldr.replace(pair, "")}`.trimEnd();
  return tldr === card.tldr ? card : { ...card, tldr };
}
