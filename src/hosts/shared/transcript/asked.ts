// The tools with which an agent puts a question or a plan to its user. The hosts took them from
// one another, so they differ only in a field's name and in how they word the result.

import { objectOf, objectsOf, textOf } from "../../../base/json.ts";
import type { Asked, AskedOption } from "../../../transcript/model.ts";
import { decoded } from "./fields.ts";

type Fields = Record<string, unknown>;

const QUESTION_TOOL =
  /^(ask_?(user|question|user_?question)|request_user_input|question|clarify)$/i;
const PLAN_TOOL = /^(exit_?plan_?mode|plan_exit|create_?plan)$/i;

const APPROVED = /^(User (has )?approved|Plan approved|Exited plan mode)/;
const UNREVIEWED = "this plan was auto-approved";
const REFUSED = new RegExp(
  "^(The user (doesn't want|dismissed|did not answer)|User (rejected|requested|declined|dismissed)" +
    "|Plan (rejected|not approved)|The agent proposed a plan that was rejected" +
    "|\\[Operation Cancelled\\] Reason: User)",
);
/** What stands before the user's own words in a refusal, and what a host adds after them. */
const BEFORE_WORDS = /(?:the user said|User feedback|\. Feedback):\s*/;
const AFTER_WORDS = /\n\n(?:The plan is stored at|Please update the plan|Note: The user's next)/;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function optionOf(option: unknown): AskedOption {
  const fields = objectOf(option);
  return {
    label: textOf(option) ?? textOf(fields.label ?? fields.title) ?? "",
    description: textOf(fields.description) ?? "",
    id: textOf(fields.const ?? fields.id) ?? undefined,
  };
}

function questionOf(fields: Fields): Asked {
  return {
    kind: "question",
    id: textOf(fields.id ?? fields.header) ?? undefined,
    text: textOf(fields.question ?? fields.prompt) ?? "",
    options: listOf(fields.options ?? fields.choices).map(optionOf),
    outcome: null,
    words: "",
  };
}

/** Copilot CLI asks with a message and a JSON Schema, which has a property for each question. */
function formQuestions({ message, requestedSchema }: Fields): Fields[] {
  const properties = Object.entries(objectOf(objectOf(requestedSchema).properties));
  return properties.map(([id, property], index) => {
    const { title, description, items, ...field } = objectOf(property);
    const { enum: values, enumNames: names, oneOf, anyOf } = { ...field, ...objectOf(items) };
    const listed = listOf(values).map((id, at) => ({ id, label: listOf(names)[at] ?? id }));
    const question = [index === 0 && message, title, description].filter(textOf).join("\n\n");
    return { id, question: question || id, options: oneOf ?? anyOf ?? listed };
  });
}

/** What a tool call asks of the user, or `undefined` for a call of any other kind. */
export function askedBy(tool: string, input: unknown): Asked[] | undefined {
  if (!QUESTION_TOOL.test(tool) && !PLAN_TOOL.test(tool)) return undefined;
  const fields = objectOf(decoded(input));
  if (PLAN_TOOL.test(tool)) {
    const text = textOf(fields.plan ?? fields.summary) ?? "";
    return [{ kind: "plan", text, options: [], outcome: null, words: "" }];
  }
  const questions = [fields, ...objectsOf(decoded(fields.questions)), ...formQuestions(fields)]
    .map(questionOf).filter(({ text }) => text);
  return questions.length ? questions : undefined;
}

/** What follows each lead in a text, up to the next lead. */
function afterLeads(text: string, leads: readonly string[]): (string | undefined)[] {
  let from = 0;
  const starts = leads.map((lead) => {
    const start = text.indexOf(lead, from);
    if (start >= 0) from = start + lead.length;
    return start;
  });
  return starts.map((start, at) => {
    const end = starts.find((other) => other > start);
    return start < 0 ? undefined : text.slice(start + leads[at]!.length, end);
  });
}

/** An answer up to its closing quote, with the note that the user may have put to it. */
function quotedAnswer(rest: string): string {
  const [answer = "", note] = rest.replace(/(, |\. You can now continue.*)$/, "")
    .split(" user notes: ");
  const words = answer.split(" selected preview:")[0]!.replace(/"$/, "");
  return [words === "Unanswered" ? "" : words, note].filter(Boolean).join("\n");
}

/** Each question's answer as a text or a list of texts, or `null` if the result holds none. */
function answersIn(result: string, questions: readonly Asked[]): unknown[] | null {
  const json = objectOf(decoded(result));
  if (json.answers) {
    const answers = objectOf(json.answers);
    return questions.map(({ id = "", text }, at) => answers[text] ?? answers[id] ?? answers[at])
      .map((answer) => objectOf(answer).answers ?? answer);
  }
  const responses = "user_response" in json ? [json] : objectsOf(json.responses);
  if (responses.length) return responses.map((response) => response.user_response);
  const quoted = afterLeads(result, questions.map(({ text }) => `"${text}"="`));
  if (quoted.some(Boolean)) return quoted.map((rest) => rest && quotedAnswer(rest));
  if (!/^User (has provided|responded|selected)/.test(result)) return null;
  const leads = questions.map(({ id }, at) => `\n${id ?? `Question ${at + 1}`}: `);
  const labelled = afterLeads(result.replace(/^\*\*(.+?)\*\*: /gm, "$1: "), leads);
  return labelled.some(Boolean) ? labelled : [result.slice(result.indexOf(":") + 1)];
}

function withAnswer(question: Asked, answer: unknown): Asked {
  const words = [answer].flat().filter((one) => typeof one === "string").map((one) => one.trim())
    .map((one) => question.options.find(({ id }) => id === one)?.label ?? one).join(", ");
  return { ...question, outcome: words ? "answered" : "declined", words };
}

function refusalWords(result: string): string {
  const lead = BEFORE_WORDS.exec(result);
  const words = lead ? result.slice(lead.index + lead[0].length).split(AFTER_WORDS)[0]! : "";
  // Claude Code puts its own instruction here when the user picks "Chat about this".
  return words.startsWith("The user wants to clarify") ? "" : words.trim();
}

/** The same, with what the tool's result says that the user did. An unknown result is kept whole. */
export function withResult(asked: readonly Asked[], result: string): Asked[] {
  const last = asked.at(-1)!;
  const endWith = (outcome: Asked["outcome"], words: string): Asked[] =>
    asked.map((one) => ({ ...one, outcome, words: one === last ? words : "" }));
  if (REFUSED.test(result)) return endWith("declined", refusalWords(result));
  if (last.kind === "question") {
    const answers = answersIn(result, asked);
    if (answers) return asked.map((question, at) => withAnswer(question, answers[at]));
  } else if (APPROVED.test(result) && !result.includes(UNREVIEWED)) {
    // The user may have edited the plan before approving it.
    const text = /\n## Approved Plan.*\n([^]+)/.exec(result)?.[1] ?? last.text;
    const words = /Selected approach: (.+)/.exec(result)?.[1] ?? "";
    return [{ ...last, text, outcome: "approved", words }];
  }
  return endWith("other", result);
}
