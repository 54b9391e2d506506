// Turns the user's response to a dialog into a PermissionRequest decision. Pure.

import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import type { QuestionAnswer, UserResponse } from "../../hosts/delivery.ts";
import { denialMessage } from "../denial.ts";
import type { Decision, PermissionRequest } from "./api.ts";

export const QUESTION_TOOL = "AskUserQuestion";
export const PLAN_TOOL = "ExitPlanMode";

/** Without a mode, an approved plan can land in one that accepts edits without asking. */
const ASK_BEFORE_EDITS = { type: "setMode", mode: "default", destination: "session" } as const;

/** Joins picks as the terminal does, with quotes around a label that has a comma. */
function answerText({ labels, words }: QuestionAnswer): string {
  const parts = words ? [...labels, words] : labels;
  if (parts.length < 2) return parts[0] ?? "(Not answered)";
  return parts.map((part) => part.includes(",") ? `"${part}"` : part).join(", ");
}

function withAnswers(input: Payload, answers: QuestionAnswer[]): Decision | null {
  const questions = objectsOf(input.questions);
  if (questions.length !== answers.length) return null;
  const entries = questions.map(({ question }, at) => [question, answerText(answers[at]!)]);
  return { behavior: "allow", updatedInput: { ...input, answers: Object.fromEntries(entries) } };
}

/** The decision for a response, or `null` if the dialog does not offer that response. */
export function decisionFor(request: PermissionRequest, response: UserResponse): Decision | null {
  const { tool_name: tool } = request;
  const input = objectOf(request.tool_input);
  if (tool === QUESTION_TOOL) {
    return response.kind === "answers" ? withAnswers(input, response.answers) : null;
  }
  if (response.kind === "deny") {
    const message = denialMessage(tool === PLAN_TOOL ? "plan" : "permission", response.text);
    return { behavior: "deny", message };
  }
  if (response.kind !== "allow") return null;
  if (tool !== PLAN_TOOL) return { behavior: "allow" };
  // A plan whose text was not shown cannot be approved.
  if (!textOf(input.plan)) return null;
  return { behavior: "allow", updatedInput: {}, updatedPermissions: [ASK_BEFORE_EDITS] };
}
