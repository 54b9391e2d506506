// Writes an answer as a message. Pure: the page and Claude Code's module use it too.

import { stripControls } from "../card/controls.ts";
import type { Action, Question } from "../card/types.ts";

/** The user's answer to one question. */
export interface Choice {
  /** Positions in the question's `options`. */
  options: number[];
  words: string;
}

/** An answer that has not been sent yet. */
export interface Draft {
  /** By position in the card's `questions`. */
  choices: Record<number, Choice>;
  /** Words that belong to no question. */
  words: string;
}

/** The longest answer that is sent, in characters. */
export const MAX_ANSWER = 50_000;

/** The actions that the agent carries out. The others ask something of the user. */
const AGENT_ACTIONS: readonly Action["id"][] = ["commit", "merge", "push", "update-docs"];

function answerLines({ options }: Question, choice: Choice | undefined): string[] {
  const chosen = options.filter((_, position) => choice?.options.includes(position));
  const lines = chosen.map(({ key, text }) => `Answer (option ${key}): ${text}`);
  const words = choice?.words.trim();
  return words ? [...lines, `Answer: ${words}`] : lines;
}

/**
 * The message that a draft makes, or `""` for an empty one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const options = [{ key: "A", text: "Yes", recommended: false }];
 * const draft = { choices: { 0: { options: [0], words: "" } }, words: "Thanks" };
 * const text = composeAnswer([{ number: 3, text: "Send them?", options }], draft);
 * assert.equal(text, "Question 3: Send them?\nAnswer (option A): Yes\n\nThanks");
 * ```
 */
export function composeAnswer(questions: readonly Question[], draft: Draft): string {
  const paragraphs = questions.flatMap((question, position) => {
    const lines = answerLines(question, draft.choices[position]);
    return lines.length
      ? [`Question ${question.number}: ${question.text}`, ...lines].join("\n")
      : [];
  });
  const text = stripControls([...paragraphs, draft.words.trim()].join("\n\n")).trim();
  // At an agent's prompt, these would begin a command.
  return /^[/!]/.test(text) ? `Answer: ${text}` : text;
}

/** The questions that a draft leaves open. */
export function unanswered(questions: readonly Question[], draft: Draft): Question[] {
  return questions.filter((question, position) =>
    !answerLines(question, draft.choices[position]).length
  );
}

/** The words that approve a card's action, or `null` if the agent does not carry it out. */
export function approvalOf(action: Action | null): string | null {
  if (!action || !AGENT_ACTIONS.includes(action.id)) return null;
  const named = action.detail ? `${action.label} — ${action.detail}` : action.label;
  return `Go ahead with your recommended action: ${named}`;
}
