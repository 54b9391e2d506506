// The labels of a card's buttons, and the words that they send. Pure.

import { approvalOf, composeAnswer, type Draft, unanswered } from "../../answer/compose.ts";
import { clip, firstLine, plainLine } from "../../card/plain.ts";
import type { Card, Option, Question } from "../../card/types.ts";
import type { Picks } from "./state.ts";

/** One option as a button. */
interface OptionButton {
  label: string;
  hotkey: string | undefined;
  recommended: boolean;
}

/** A digit would press its button from an empty prompt. Our own buttons use later letters. */
const HOTKEYS = "abcdefghijklmn";
/** The columns for a button's brackets, and for a hotkey that is not the option's own letter. */
const BUTTON_PADDING = 8;
const RECOMMENDED = " (recommended)";

/** The position of the next question to pick for, or `null` when there is none left. */
export function nextQuestion(questions: readonly Question[], picks: Picks): number | null {
  const position = questions.findIndex(({ options }, at) => options.length > 0 && !picks.has(at));
  return position < 0 ? null : position;
}

/** Whether a card has an option to pick, or an action for the agent to carry out. */
export function hasButtons({ questions, action }: Pick<Card, "questions" | "action">): boolean {
  return nextQuestion(questions, new Map()) !== null || approvalOf(action) !== null;
}

/** Markdown as one line of plain text. The card above the buttons has the whole text. */
export function shorten(markdown: string, columns: number): string {
  return clip(plainLine(firstLine(markdown)), Math.max(columns, BUTTON_PADDING));
}

/** A question's options as buttons. Their hotkeys are their own letters, if all are usable. */
export function optionButtons(options: readonly Option[], columns: number): OptionButton[] {
  const letters = options.map(({ key }) => key.toLowerCase());
  const areUsable = new Set(letters).size === letters.length &&
    letters.every((key) => key.length === 1 && HOTKEYS.includes(key));
  return options.map(({ key, text, recommended }, at) => {
    const hotkey = areUsable ? letters[at] : HOTKEYS[at];
    const mark = recommended ? RECOMMENDED : "";
    const label = shorten(`${key}. ${firstLine(text)}`, columns - BUTTON_PADDING - mark.length);
    const keyHint = areUsable || !hotkey ? "" : ` (${hotkey})`;
    return { label: label + mark + keyHint, hotkey, recommended };
  });
}

/** The message for the agent: the picks, any other words, and the questions left unanswered. */
export function answerText(questions: readonly Question[], picks: Picks, words = ""): string {
  const choices = [...picks].map(([position, option]) =>
    [position, { options: option === null ? [] : [option], words: "" }] as const
  );
  const draft = { choices: Object.fromEntries(choices) as Draft["choices"], words };
  const left = unanswered(questions, draft)
    .map(({ number, text }) => `Question ${number}: ${text}\nNot answered.`);
  return composeAnswer(questions, { ...draft, words: [words, ...left].join("\n\n") });
}

/** The picks in short, with the questions that are left unanswered. */
export function summaryOf(questions: readonly Question[], picks: Picks): string {
  return questions.map(({ number, options }, position) => {
    const option = options[picks.get(position) ?? -1];
    return option ? `${number}: ${plainLine(option.key)}` : `${number}: not answered`;
  }).join(", ");
}
