// Turns what the user chose into a response that its request offers. Pure.

import { stripControls } from "../card/controls.ts";
import type { QuestionAnswer, UserResponse } from "../hosts/delivery.ts";
import type { Request } from "../session/types.ts";
import type { DialogQuestion } from "../turn/dialog.ts";
import { type Choice, composeAnswer, type Draft } from "./compose.ts";

/** The answer names something that the request does not offer, or can be read in two ways. */
export class MisfitError extends Error {
  override name = "MisfitError";
}

/** What the user chose. */
export interface UserInput {
  /** The whole prompt for a `card` or `stopped`, or the words that go with `deny`. Else `""`. */
  text: string;
  /** For a `question`. */
  choices?: Draft["choices"];
  /** For a `permission` or a `plan`. */
  decision?: "allow" | "deny";
}

function answerTo(question: DialogQuestion, choice: Choice | undefined): QuestionAnswer {
  const { number, options, multiple, ownWords } = question;
  const picked = new Set(choice?.options);
  const labels = options.filter((_, position) => picked.has(position)).map(({ text }) => text);
  const words = stripControls(choice?.words ?? "").trim();
  if (labels.length < picked.size) throw new MisfitError(`Question ${number} has no such option`);
  if (labels.length > 1 && !multiple) throw new MisfitError(`Question ${number} takes one option`);
  if (words && ownWords === false) {
    throw new MisfitError(`Question ${number} takes only its options`);
  }
  return { labels, words };
}

function answersTo({ questions }: Request, { choices = {}, text }: UserInput): QuestionAnswer[] {
  if (text) throw new MisfitError(`Say which question your words are for, as in "1: your words"`);
  if (Object.keys(choices).some((position) => !questions[Number(position)])) {
    throw new MisfitError("There is no such question");
  }
  const answers = questions.map((question, position) => answerTo(question, choices[position]));
  if (answers.some(({ labels, words }) => labels.length || words)) return answers;
  throw new MisfitError("That answer is empty");
}

/**
 * The response that some input makes to a request. Only `decision: "allow"` ever approves anything.
 * Throws a {@linkcode MisfitError} if the request does not offer what was chosen.
 */
export function responseTo(request: Request, input: UserInput): UserResponse {
  const text = stripControls(input.text).trim();
  const { choices, decision } = input;
  if (request.kind === "permission" || request.kind === "plan") {
    if (decision === "deny" && !choices) return { kind: "deny", text };
    if (decision === "allow" && !choices && !text) return { kind: "allow" };
    throw new MisfitError("Either allow this, or deny it. Words can go only with a denial");
  }
  if (decision) throw new MisfitError("There is nothing to allow or deny");
  if (request.kind === "question") {
    return { kind: "answers", answers: answersTo(request, { choices, text }) };
  }
  if (choices || !text) throw new MisfitError("That answer is empty");
  return { kind: "prompt", text: composeAnswer([], { choices: {}, words: text }) };
}

/** How many characters of text a response sends. */
export function lengthOf(response: UserResponse): number {
  if (response.kind === "allow") return 0;
  if (response.kind !== "answers") return response.text.length;
  return response.answers.flatMap(({ labels, words }) => [...labels, words]).join("").length;
}
