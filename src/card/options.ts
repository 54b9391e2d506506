// Splits one question's lines into its text and its options. Every line ends up in one of them.

import { blankCodeSpans, hasQuestionMark, unbold } from "./inline.ts";
import { labelOf } from "./labels.ts";
import { isBlank, isProse, type Line } from "./lines.ts";
import { isUnder, markdownOf, type QuestionLine } from "./question_lines.ts";
import type { Option, Question } from "./types.ts";

/** An option's first line, and the lines under it. */
interface Item {
  head: QuestionLine;
  body: QuestionLine[];
}

const RECOMMENDED = /(?:[-–—] )?([*_]{0,2})[([（]recommended[)\]）]\1/i;
/** Within a sentence, as in "the (recommended) setting", the word is not a tag. */
const MID_SENTENCE = /[a-z] \(recommended\) [a-z]/;
const RECOMMENDED_BECAUSE = /\(recommended(?:[:,;]| ?[-–—]) /i;
const INLINE_KEY = /(?:^|\s)(?:\*\*)?\(?([a-z])[.)](?:\*\*)? /gi;
const OFFERS_CHOICE = /\b(?:choose|choices?|pick|options?|prefer|decide|decision|select|which)\b/i;
const NAMES_STEPS = /\b(?:steps|these|following|below|plan)\b|:$/i;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function isRecommended(text: string): boolean {
  return RECOMMENDED.test(text) || RECOMMENDED_BECAUSE.test(text);
}

/** An option, with a bare `(recommended)` tag turned into a flag. A longer tag stays in the text. */
function toOption(key: string, written: string): Option {
  const prose = blankCodeSpans(written);
  const tag = MID_SENTENCE.test(prose) ? null : RECOMMENDED.exec(prose);
  const text = tag
    ? written.slice(0, tag.index).trimEnd() + written.slice(tag.index + tag[0].length)
    : written;
  return { key, text: unbold(text.trim()), recommended: !!tag || RECOMMENDED_BECAUSE.test(prose) };
}

/** The options of a line such as "A. Yes B. No", or none. */
function optionsInLine(line: string): Option[] {
  const keys: RegExpExecArray[] = [];
  for (const key of blankCodeSpans(line).matchAll(INLINE_KEY)) {
    if (key[1]!.toUpperCase() === LETTERS[keys.length]) keys.push(key);
  }
  if (keys.length < 2 || keys[0]!.index > 0) return [];
  return keys.map((key, index) => {
    const text = line.slice(key.index + key[0].length, keys[index + 1]?.index);
    return toOption(LETTERS[index]!, text.trimEnd().replace(/(?:[,;]| [/|·])$/, ""));
  });
}

/** Splits "Push? A. Yes B. No" into its stem and options. */
function splitLine(line: string): Omit<Question, "number"> {
  const at = line.search(/(?<=[?？؟:](?:\*\*)?)(?:\s|(?<=？))(?:\*\*)?\(?a[.)]/i);
  const options = at < 0 ? [] : optionsInLine(line.slice(at));
  return { text: options.length > 0 ? line.slice(0, at) : line, options };
}

/** Which kind of list holds the options. Numbers and bullets may also be steps or reasons. */
function optionKind(
  stem: QuestionLine,
  body: readonly QuestionLine[],
): QuestionLine["kind"] | null {
  const letters = body.filter(({ kind }) => kind === "letter");
  if (letters.length > 1 || letters[0]?.key === "A") return "letter";
  const listed = body.filter(({ kind }) => kind === "number" || kind === "bullet");
  if (listed.length < 2) return null;
  const { kind } = listed[0]!;
  if (listed.some(({ text }) => isRecommended(text))) return kind;
  const offers = OFFERS_CHOICE.test(stem.text) || (stem.asks && !NAMES_STEPS.test(stem.text));
  return kind === "number" && offers ? kind : null;
}

function itemsOf(body: readonly QuestionLine[], kind: QuestionLine["kind"]): Item[] {
  const items: Item[] = [];
  for (const line of body) {
    const above = items.at(-1);
    if (line.kind === kind && !(above && isUnder(line, above.head))) {
      items.push({ head: line, body: [] });
    } else above?.body.push(line);
  }
  return items;
}

/** Whether a list is one set of answers. Sub-questions, and two sets, are left as written. */
function isOneSet(stem: QuestionLine, items: readonly Item[]): boolean {
  const heads = items.map(({ head }) => head);
  if (heads[0]!.kind === "bullet") return heads.length <= LETTERS.length && !heads[0]!.asks;
  const areQuestions = heads[0]!.asks && !OFFERS_CHOICE.test(stem.text) &&
    heads.every(({ text }) => /[?？؟]\W{0,2}$/.test(text));
  return !areQuestions && new Set(heads.map(({ key }) => key)).size === heads.length;
}

/** How many of the lines after the last option belong to it. The rest belong to the question. */
function ownLineCount({ head, body }: Item, previous: Item | undefined): number {
  const goesOn = /[:：]\W{0,2}$/.test(head.text) || head.text === "" ||
    previous?.body.some((line) => line.indent <= previous.head.indent);
  const end = body.findIndex((line, index) => {
    const isLoose = line.kind === "none" && !line.literal && line.indent < head.indent;
    if (line.indent > head.indent || (index === 0 && goesOn && !isLoose)) return false;
    if (line.afterBlank) return true;
    const isWrapped = line.kind === "none" && /^[a-z]/.test(line.text);
    const isListed = goesOn && line.kind !== "none";
    return !line.literal && !isWrapped && !isListed;
  });
  return end < 0 ? body.length : end;
}

/** A question's text and options. */
export function readQuestion(
  stem: QuestionLine,
  body: readonly QuestionLine[],
): Omit<Question, "number"> {
  const kind = optionKind(stem, body);
  const items = kind ? itemsOf(body, kind) : [];
  const last = items.at(-1);
  if (!last || !isOneSet(stem, items)) {
    const { text, options } = splitLine(stem.text);
    return { text: unbold(markdownOf({ ...stem, text: unbold(text) }, body)), options };
  }
  const below = last.body.splice(ownLineCount(last, items.at(-2)));
  const before = body.slice(0, body.indexOf(items[0]!.head));
  const text = markdownOf({ ...stem, text: unbold(stem.text.trim()) }, before);
  const isOneLine = items.length === 1 && last.body.length === 0;
  const inLine = isOneLine ? optionsInLine(`${last.head.key}. ${last.head.text}`) : [];
  const options = items.map(({ head, body }, index) =>
    toOption(head.key || LETTERS[index]!, markdownOf({ ...head, text: unbold(head.text) }, body))
  );
  const question = { text, options: inLine.length > 0 ? inLine : options };
  return withAfter(question, markdownOf({ ...stem, text: "" }, below));
}

/** Appends text to a question. It is drawn under the options, since moving it could change its sense. */
export function withAfter<T extends Omit<Question, "number">>(question: T, more: string): T {
  if (more === "") return question;
  const append = (text = ""): string => text ? `${text}\n\n${more}` : more;
  const after = question.options.length > 0 && { after: append(question.after) };
  return { ...question, text: append(question.text), ...after };
}

/** Whether some lines ask something with lettered options. A lettered list alone does not. */
export function hasLetteredQuestion(lines: readonly Line[]): boolean {
  const nearLines = 3;
  const prose = lines.filter((line) => isProse(line) && !isBlank(line)).map((line) => line.clean);
  const asks = (text: string): boolean =>
    hasQuestionMark(text) || OFFERS_CHOICE.test(text) || RECOMMENDED.test(text);
  let first = -1;
  return prose.some((text, index) => {
    const { key } = labelOf(text);
    if (key === "A") first = index;
    if (key !== "B" || first < 0) return splitLine(text).options.length > 0;
    const around = prose.slice(Math.max(first - nearLines, 0), index + nearLines);
    first = -1;
    return around.some(asks);
  });
}
