// Reads an answer as it is typed on a command line: 1B 2A "3: use the staging key". Pure.

import type { Question } from "../card/types.ts";
import type { Choice, Draft } from "./compose.ts";

/** The answer names something that the card lacks, or can be read in two ways. */
export class MisfitError extends Error {
  override name = "MisfitError";
}

/** `3: some words`, but not the time of day. */
const OWN_WORDS = /^(\p{Nd}+)[:：](?!\p{Nd})(.*)$/su;
/** `1B`, `1AC`, or `1.2` where the options have numbers. */
const PICK = /^(\p{Nd}+)([.:=-]?)([\p{L}\p{M}\p{Nd}+]+)$/u;
const SEPARATORS = /[\s,;，、،]+/;
const DIGIT = /\p{Nd}/u;

/** A label without its case, width or script of digits. Unicode lists digits in runs of 0 to 9. */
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
  if (twin !== undefined) throw new MisfitError(`The card has two questions numbered ${wanted}`);
  if (position !== undefined) return position;
  const numbers = questions.map(({ number }) => number).join(", ");
  throw new MisfitError(`The card has no question ${wanted}; it has ${numbers || "none"}`);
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

/** A number alone may be an amount. It is refused where it could also name an option. */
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

/** The picks in one argument, or `null` if it holds anything else. */
function picksIn(questions: readonly Question[], argument: string): [string, string][] | null {
  const picks: [number: string, labels: string][] = [];
  for (const token of argument.split(SEPARATORS).filter(Boolean)) {
    const [, number, , labels] = /^\p{Nd}+$/u.test(token) ? [] : PICK.exec(token) ?? [];
    if (number && labels) picks.push([number, labels]);
    else if (!/^\p{L}$/u.test(token)) return null;
    // A letter alone goes with the question before it, as in `1A,C`, or with the only one.
    else if (picks.length) picks.push([picks.at(-1)![0], token]);
    else if (questions.length === 1 && optionsLabelled(questions[0]!, token).length) {
      picks.push([String(questions[0]!.number), token]);
    } else return null;
  }
  return picks;
}

/** The draft that some arguments make for a card's questions. Throws a {@linkcode MisfitError}. */
export function parseAnswer(questions: readonly Question[], args: readonly string[]): Draft {
  const choices: Record<number, Choice> = {};
  const choiceAt = (position: number): Choice => choices[position] ??= { options: [], words: "" };
  const free: string[] = [];
  const typed = args.map((argument) => argument.trim()).filter(Boolean);
  for (const [at, argument] of typed.entries()) {
    const [, number, words] = OWN_WORDS.exec(argument) ?? [];
    if (number && !words?.trim()) {
      throw new MisfitError(`Put a question's number and words in quotes: "${number}: your words"`);
    }
    if (number && words) {
      const choice = choiceAt(findQuestion(questions, number));
      choice.words = `${choice.words}\n${words.trim()}`.trim();
      continue;
    }
    // In a sentence that is not quoted, "a" is a word.
    const opensSentence = /^\p{L}$/u.test(argument) && at < typed.length - 1;
    const picks = opensSentence ? null : picksIn(questions, argument);
    for (const [number, labels] of picks ?? []) {
      const position = findQuestion(questions, number);
      const found = labels.split("+").flatMap((label) => findOptions(questions[position]!, label));
      choiceAt(position).options.push(...found);
    }
    if (picks) continue;
    if (/^\p{Nd}+$/u.test(argument)) checkBareNumber(questions, argument);
    if (!/\s/.test(argument)) {
      // A bare word begins a sentence, in which nothing is taken for an option.
      free.push(typed.slice(at).join(" "));
      break;
    }
    free.push(argument);
  }
  return { choices, words: free.join(" ") };
}
