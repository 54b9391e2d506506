// Reads the input of a question tool or a plan approval. Hosts have copied these tools from one
// another, so the inputs differ only in the names of their fields.

import { objectOf, objectsOf, type Payload, textOf } from "../../../base/json.ts";
import type { Asked, AskedOption } from "../../../transcript/model.ts";
import { decoded } from "./fields.ts";

const QUESTION_TOOL =
  /^(ask_?(user|question|user_?question)|request_user_input|question|clarify)$/i;
const PLAN_TOOL = /^(exit_?plan_?mode|plan_exit|create_?plan)$/i;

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

function questionOf(fields: Payload): Asked {
  return {
    kind: "question",
    id: textOf(fields.id ?? fields.header) ?? undefined,
    text: textOf(fields.question ?? fields.prompt) ?? "",
    options: listOf(fields.options ?? fields.choices).map(optionOf),
    multiple: (fields.multiSelect ?? fields.multi_select ?? fields.multiple) === true,
    outcome: null,
    words: "",
  };
}

/** Copilot CLI asks with a message and a JSON Schema, which has a property for each question. */
function formQuestions({ message, requestedSchema }: Payload): Payload[] {
  const properties = Object.entries(objectOf(objectOf(requestedSchema).properties));
  return properties.map(([id, property], index) => {
    const { title, description, items, ...field } = objectOf(property);
    const { enum: values, enumNames: names, oneOf, anyOf } = { ...field, ...objectOf(items) };
    const listed = listOf(values).map((id, at) => ({ id, label: listOf(names)[at] ?? id }));
    const question = [index === 0 && message, title, description].filter(textOf).join("\n\n");
    const options = oneOf ?? anyOf ?? listed;
    return { id, question: question || id, options, multiple: field.type === "array" };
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
