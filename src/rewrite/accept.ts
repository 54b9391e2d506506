// Turns an outside model's answer into a card that says only what the agent said. Pure.

import { stripControls } from "../card/controls.ts";
import { formatCard } from "../card/format.ts";
import { scanLines } from "../card/lines.ts";
import { applyCard, replyContext } from "../card/mend.ts";
import { isBareYesNo } from "../card/repair.ts";
import { splitMessage } from "../card/split.ts";
import type { Card, CardOptions, Result } from "../card/types.ts";
import { Failure } from "./failure.ts";
import { addressesIn, keepOwnLinks } from "./own_links.ts";
import { keepOwnQuestions } from "./own_questions.ts";

/** The text that a card may be based on. */
interface Source {
  reply: string;
  /** The conversation before the reply. */
  earlier: string;
  options: CardOptions;
}

/** Far longer than a real card, and short enough to parse quickly. */
const MAX_ANSWER_CHARS = 12_000;
/** A model stuck in a loop can nest quotes or lists deeper than the parser can follow. */
const DEEP_NESTING = /(?:(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])[ \t]*){20}/;
const WHOLE_FENCE = /^(\[\[PLAIN_SPEAK\]\]\s+)?(`{3,})\w*\n([^]*)\n\2$/;
const YES_OR_NO = [
  { key: "A", text: "Yes", recommended: false },
  { key: "B", text: "No", recommended: false },
];

function withoutInventions(card: Card, { reply, earlier }: Source): Card {
  const own = addressesIn(`${earlier}\n${reply}`);
  const clean = (text: string): string => keepOwnLinks(text, own);
  const { action } = card;
  return {
    latest: clean(card.latest),
    tldr: clean(card.tldr),
    action: action && { ...action, label: clean(action.label), detail: clean(action.detail) },
    response: clean(card.response),
    questions: keepOwnQuestions(card.questions, reply).map(({ number, text, options }) => ({
      number,
      text: clean(text),
      options: options.map((option) => ({ ...option, text: clean(option.text) })),
    })),
    notes: [],
  };
}

/** Reads the card in an answer, takes out what the agent never said, and runs the card rules. */
export function acceptCard(answer: string, source: Source): Result | Failure {
  const text = stripControls(answer).trim().replace(WHOLE_FENCE, "$3");
  const isRunaway = text.length > MAX_ANSWER_CHARS || DEEP_NESTING.test(text);
  const written = !isRunaway && splitMessage(scanLines(text), true).written;
  const card = written && withoutInventions(written.card, source);
  if (!written || !card || !card.tldr) {
    return new Failure("the model's answer held no usable card; try again, or try another model");
  }
  const context = replyContext(scanLines(source.reply), source.options);
  card.questions = card.questions.map((question) =>
    isBareYesNo(question) ? { ...question, options: YES_OR_NO } : question
  );
  // The raw card is shown too, so it is rebuilt from the parts that were kept.
  const result = applyCard({
    ...written,
    card,
    raw: formatCard(card, { emojis: false }),
  }, context);
  return { ...result, reason: "rewritten", reply: source.reply, repair: null };
}
