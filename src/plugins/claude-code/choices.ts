// What the band offers for a card, and what each press does. Pure.

import type { Draft } from "../../answer/compose.ts";
import { clip, firstLine, plainLine } from "../../card/plain.ts";
import type { Option, Question } from "../../card/types.ts";

/** The options picked so far, by the position of their question. `null` is a skip. */
export type Picks = ReadonlyMap<number, number | null>;

/** One option as a button. */
interface Offer {
  label: string;
  hotkey: string | undefined;
  recommended: boolean;
}

/** Never a digit, which would press the button from an empty prompt. Later letters are ours. */
const HOTKEYS = "abcdefghijklmn";
/** Room for a button's brackets, and for a hotkey that is not the option's own letter. */
const TRIMMINGS = 8;

/** The position of the question to pick for next, or `null` when there is none left. */
export function nextQuestion(questions: readonly Question[], picks: Picks): number | null {
  const position = questions.findIndex(({ options }, at) => options.length > 0 && !picks.has(at));
  return position < 0 ? null : position;
}

/** Some of a card's markdown on one line. The card above has all of it. */
export function inBrief(markdown: string, columns: number): string {
  return clip(plainLine(firstLine(markdown)), Math.max(columns, TRIMMINGS));
}

/** A question's options as buttons. Each has its own letter as its key, if all have one. */
export function offersOf(options: readonly Option[], columns: number): Offer[] {
  const own = options.map(({ key }) => key.toLowerCase());
  const areUsable = new Set(own).size === own.length &&
    own.every((key) => key.length === 1 && HOTKEYS.includes(key));
  return options.map(({ key, text, recommended }, at) => {
    const hotkey = areUsable ? own[at] : HOTKEYS[at];
    const label = inBrief(`${key}. ${firstLine(text)}`, columns - TRIMMINGS);
    return { label: areUsable || !hotkey ? label : `${label} (${hotkey})`, hotkey, recommended };
  });
}

/** The picks as an answer. */
export function draftOf(picks: Picks): Draft {
  const choices = [...picks].map(([position, option]) =>
    [position, { options: option === null ? [] : [option], words: "" }] as const
  );
  return { choices: Object.fromEntries(choices) as Draft["choices"], words: "" };
}

/** The picks as the user would type them, and the questions that they leave open. */
export function summaryOf(questions: readonly Question[], picks: Picks): string {
  return questions.map(({ number, options }, position) => {
    const option = options[picks.get(position) ?? -1];
    return option ? `${number}: ${plainLine(option.key)}` : `${number}: not answered`;
  }).join(", ");
}
