// Decides whether a reply or its card calls for a repair request.

import { asksReader } from "./action.ts";
import { hasQuestionMark } from "./inline.ts";
import { joinLines, scanLines } from "./lines.ts";
import { hasLetteredQuestion } from "./options.ts";
import type { Split } from "./split.ts";
import { isTerminalSignal } from "./terminal_signal.ts";
import type { Card, Question, Reason, ReplyContext } from "./types.ts";
import { MAX_LINE_WORDS } from "./warnings.ts";
import { countWords } from "./words.ts";

const YES_NO_OPENERS = [
  /^(?:should|shall|would|could|does|did|want|approve|ready to|proceed|go ahead)\b/,
  /^(?:ok|okay|good|safe|happy) (?:to|if|with|for)\b/,
  /^(?:is|are|do|can|may|will|have|has) (?:i|we|you|it|the|this|that|these|there|your|any\w*)\b/,
  /^(?:push|merge|deploy|publish|commit|continue|delete|remove|keep|apply|run|send)(?: it| the| now| to|\?)/,
];
const NEEDS_MORE_THAN_YES = [
  /\bor\b(?! not\b| no\b)|\b(?:which|what|where|how|who|when)\b|anything else/,
  /^\w+ you (?:please )?(?:tell|describe|explain|send|share|give|provide|paste|list|name|let me)\b/,
];
const CONNECTIVE = /^(?:also|and|so|then|now|finally|next|if so|before (?:i|we) [^,]{1,40}),? /;

/** Why a reply needs no card, or `null` when it does. */
export function exemption(split: Split, { gate, options }: ReplyContext): Reason | null {
  const reply = joinLines(split.reply);
  if (split.hasSkipLine) return "declined";
  if (reply.trim() === "") return "empty";
  if (gate) return "gate-no-card";
  const phrases = options.skipPhrases?.filter((phrase) => phrase.trim() !== "") ?? [];
  const lower = phrases.length > 0 ? reply.toLowerCase() : "";
  if (phrases.some((phrase) => lower.includes(phrase.toLowerCase()))) return "skip-phrase";
  if (countWords(reply, MAX_LINE_WORDS) <= MAX_LINE_WORDS) return "short";
  return isTerminalSignal(reply) ? "terminal-signal" : null;
}

function isYesNo(sentence: string): boolean {
  return YES_NO_OPENERS.some((opener) => opener.test(sentence)) &&
    !NEEDS_MORE_THAN_YES.some((sign) => sign.test(sentence));
}

/** Whether this is an English yes/no question without options. */
export function isBareYesNo({ text, options }: Question): boolean {
  if (options.length > 0) return false;
  const asked = text.toLowerCase().replace(/[*_]/g, "").split(/(?<=[.?!:])\s+|\n\n| [–—] /)
    .map((sentence) => sentence.trim().replaceAll("\n", " ").replace(CONNECTIVE, ""))
    .filter((sentence) => sentence.endsWith("?"));
  return asked.length > 0 && asked.every(isYesNo);
}

/** Whether a card asks for answers but offers no options, or gives two questions one number. */
export function lacksQuestions(
  { action, response, questions }: Card,
  context: ReplyContext,
): boolean {
  if (context.advancing) return false;
  if (new Set(questions.map(({ number }) => number)).size < questions.length) return true;
  // Options under an unknown title end up in Response, where nobody can pick one.
  const isMisplaced = questions.length === 0 && hasQuestionMark(response) &&
    hasLetteredQuestion(scanLines(response));
  if (isMisplaced) return true;
  if (!asksReader(action) || !questions.every(isBareYesNo)) return false;
  return !(context.gate && hasLetteredQuestion(context.reply));
}
