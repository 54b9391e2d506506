// Reads an answer as it is typed on a command line: 1B 2A "3: use the staging key". Pure.

import type { Question } from "../card/types.ts";
import type { Choice, Draft } from "./compose.ts";
import { MisfitError } from "./response.ts";

/** A question's number and the labels of its chosen options, as typed. */
type TypedPick = [number: string, labels: string];

/** `3: some words`, but not the time of day. */
const OWN_WORDS = /^(\p{Nd}+)[:：](?!\p{Nd})(.*)$/su;
/** `1B`, `1AC`, or `1.2` where the options have numbers. */
const PICK = /^(\p{Nd}+)[.:=)-]?([\p{L}\p{M}\p{Nd}+]+)\.?$/u;
/** `1 B`, `1. B` or `1) B`. */
const SPACED = /(?<![^\s,;，、،])(\p{Nd}+)[.=)-]?\s+(\p{L})(?![\p{L}\p{Nd}])/gu;
/** The `2:` of another question, after punctuation that ends an answer. */
const NEXT_NUMBER = /(?:\n|[,;.،]\s|[，、；。]\s?)(\p{Nd}+)[:：](?!\p{Nd})/gu;
const SEPARATORS = /[\s,;，、،]+/;
const NUMBER = /^\p{Nd}+$/u;
const LETTER = /^\p{L}$/u;
const DIGIT = /\p{Nd}/u;

/** Normalises a label's case, width and digits. Unicode stores each script's digits as 0 to 9. */
function fold(label: string): string {
  return label.normalize("NFKC").toUpperCase().replace(/\p{Nd}/gu, (digit) => {
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0)! - before - 1))) before++;
    return String(before % 10);
  });
}

function positionsWhere<T>(items: readonly T[], fits: (item: T) => boolean): number[] {
  return items.flatMap((item, position) => fits(item) ? [position] : []);
}

function findQuestion(questions: readonly Question[], typed: string): number {
  const wanted = Number(fold(typed));
  const [position, twin] = positionsWhere(questions, ({ number }) => number === wanted);
  if (twin !== undefined) throw new MisfitError(`The request has two questions numbered ${wanted}`);
  if (position !== undefined) return position;
  const numbers = questions.map(({ number }) => number).join(", ");
  throw new MisfitError(`The request has no question ${wanted}; it has ${numbers || "none"}`);
}

function optionsLabelled({ options }: Question, label: string): number[] {
  return positionsWhere(options, ({ key }) => fold(key) === fold(label));
}

function findOptions(question: Question, label: string): number[] {
  const { number, options } = question;
  const found = optionsLabelled(question, label);
  if (found.length > 1) throw new MisfitError(`Question ${number} has two options ${label}`);
  if (found.length) return found;
  const letters = /^\p{L}{2,}$/u.test(label) ? [...fold(label)] : [];
  const each = [...new Set(letters)].flatMap((letter) => optionsLabelled(question, letter));
  if (each.length && each.length === letters.length) return each;
  const keys = options.map(({ key }) => key).join(", ");
  throw new MisfitError(`Question ${number} has no option ${label}; it has ${keys || "none"}`);
}

/** Refuses a number that could be either an amount or an option. */
function checkBareNumber(questions: readonly Question[], typed: string): void {
  for (const question of questions) {
    const key = question.options.map(({ key }) => fold(key)).find((key) =>
      fold(typed) === `${question.number}${key}` || fold(typed) === key
    );
    if (key === undefined) continue;
    const { number } = question;
    throw new MisfitError(
      `${typed} could be an option or an amount; write ${number}.${key} or "${number}: ${typed}"`,
    );
  }
}

/** Refuses a lone capital letter that is not an option, or whose question is unclear. */
function checkBareLetter(questions: readonly Question[], typed: string): void {
  const asked = questions.find(({ options }) => options.length);
  if (!asked || !/^\p{Lu}$/u.test(typed)) return;
  findOptions(asked, typed);
  throw new MisfitError(`Name the question too, as in ${asked.number}${typed}`);
}

/** Turns `1 B` into `1B`, unless the letter is a whole word, as in `3 天`. */
function joinSpacedPicks(questions: readonly Question[], text: string): string {
  const isLabel = (letter: string): boolean =>
    /\p{LC}/u.test(letter) || questions.some((each) => optionsLabelled(each, letter).length);
  return text.replace(SPACED, (all, number, letter) => isLabel(letter) ? number + letter : all);
}

/** The picks in some text, or `null` if it holds anything else. */
function picksIn(questions: readonly Question[], text: string): TypedPick[] | null {
  const picks: TypedPick[] = [];
  for (const token of joinSpacedPicks(questions, text).split(SEPARATORS).filter(Boolean)) {
    const [, number, labels] = NUMBER.test(token) ? [] : PICK.exec(token) ?? [];
    if (number && labels) picks.push([number, labels]);
    else if (!LETTER.test(token)) return null;
    // A lone letter belongs to the previous question, as in `1A,C`, or to the only question.
    else if (picks.length) picks.push([picks.at(-1)![0], token]);
    else if (questions.length === 1 && optionsLabelled(questions[0]!, token).length) {
      picks.push([String(questions[0]!.number), token]);
    } else return null;
  }
  return picks;
}

/** The picks at the start of the arguments, and how many arguments they use. */
function leadingPicks(
  questions: readonly Question[],
  args: string[],
): [TypedPick[], number] | null {
  const end = args.findIndex((argument) => /^\p{L}{2}/u.test(argument) || OWN_WORDS.test(argument));
  for (let count = end < 0 ? args.length : end; count > 0; count--) {
    const next = args[count];
    // A lone letter such as "a" may be the first word of an unquoted sentence.
    const opensSentence = LETTER.test(args[count - 1]!) && next && !/\s|[:：]$/.test(next);
    const picks = opensSentence ? null : picksIn(questions, args.slice(0, count).join(" "));
    if (!picks) continue;
    if (/^\p{L}+$/u.test(next ?? "") && !LETTER.test(picks.at(-1)![1])) {
      // As in `2FA is needed`, or `1.2 seconds`.
      throw new MisfitError(`${args[count - 1]} could be an option or begin a sentence`);
    }
    return [picks, count];
  }
  return null;
}

/** The picks in `1: B, 2: A`, or `null` unless each is a letter that the card has. */
function picksWithColons(questions: readonly Question[], text: string): TypedPick[] | null {
  const picks = picksIn(questions, text.replace(/[:：]/g, "."));
  const isOnCard = ([number, label]: TypedPick): boolean =>
    LETTER.test(label) &&
    optionsLabelled(questions[findQuestion(questions, number)]!, label).length > 0;
  return picks?.every(isOnCard) ? picks : null;
}

/** Splits `1B, 2A, 3: some words` into its picks and its words. */
function splitAtWords(questions: readonly Question[], argument: string): string[] {
  const at = argument.search(/(?<=[\s,;，、،])\p{Nd}+[:：](?!\p{Nd})/u);
  const opensWithPicks = at > 0 && !OWN_WORDS.test(argument) &&
    picksIn(questions, argument.slice(0, at));
  return opensWithPicks ? [argument.slice(0, at), argument.slice(at)] : [argument];
}

/** Takes the unquoted words after `3:`, up to the next question's number. */
function takeUnquoted(number: string, args: string[]): string {
  const next = args.findIndex((argument) => OWN_WORDS.test(argument));
  const words = args.splice(0, next < 0 ? args.length : next);
  // It is unclear which question a later pick or quoted phrase belongs to.
  const isUnclear = words.some((word, at) =>
    /^\p{Nd}+\p{L}\p{P}?$/u.test(word) || (at > 0 && /\s/.test(word))
  );
  if (words.length && !isUnclear) return words.join(" ");
  throw new MisfitError(`Put a question's number and words in quotes: "${number}: your words"`);
}

/** In `"1: yes, 2: no"`, the second answer would go to the first question. */
function checkOneQuestion(questions: readonly Question[], words: string): void {
  for (const [, typed] of words.matchAll(NEXT_NUMBER)) {
    if (!questions.some(({ number }) => number === Number(fold(typed!)))) continue;
    throw new MisfitError(`Give each question quotes of its own: "${typed}: your words"`);
  }
}

/** The draft that some arguments make for a card's questions. Throws a {@linkcode MisfitError}. */
export function parseAnswer(questions: readonly Question[], args: readonly string[]): Draft {
  const choices: Record<number, Choice> = {};
  const choiceAt = (position: number): Choice => choices[position] ??= { options: [], words: "" };

  function pick([number, labels]: TypedPick): void {
    const position = findQuestion(questions, number);
    const found = labels.split("+").flatMap((label) => findOptions(questions[position]!, label));
    choiceAt(position).options.push(...found);
  }

  function say(number: string, words: string): void {
    const choice = choiceAt(findQuestion(questions, number));
    const picks = picksWithColons(questions, `${number}: ${words}`);
    if (picks) return picks.forEach(pick);
    checkOneQuestion(questions, words);
    choice.words = `${choice.words}\n${words}`.trim();
  }

  const free: string[] = [];
  const rest = args.flatMap((argument) => splitAtWords(questions, argument.trim())).filter(Boolean);
  while (rest.length) {
    const [, number, words] = OWN_WORDS.exec(rest[0]!) ?? [];
    const leading = number ? null : leadingPicks(questions, rest);
    if (number) {
      rest.shift();
      say(number, words!.trim() || takeUnquoted(number, rest));
    } else if (leading) {
      leading[0].forEach(pick);
      rest.splice(0, leading[1]);
    } else {
      if (NUMBER.test(rest[0]!)) checkBareNumber(questions, rest[0]!);
      if (rest.length === 1) checkBareLetter(questions, rest[0]!);
      // An unquoted word starts a sentence, and nothing after it is read as an option.
      free.push(...rest.splice(0, /\s/.test(rest[0]!) ? 1 : rest.length));
    }
  }
  return { choices, words: free.join(" ") };
}
