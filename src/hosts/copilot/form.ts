// Copilot CLI's question tool describes its questions as a JSON Schema. Our extension bundles this
// file, so it must not use Deno.

import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { type DialogQuestion, optionKey } from "../../turn/dialog.ts";
import type { QuestionAnswer } from "../delivery.ts";

/** Each option's value and label. */
function choicesOf(field: Payload): [value: string, label: string][] {
  if (field.type === "boolean") return [["true", "Yes"], ["false", "No"]];
  const { enum: values, enumNames, oneOf, anyOf } = { ...field, ...objectOf(field.items) };
  const names = Array.isArray(enumNames) ? enumNames : [];
  return Array.isArray(values)
    ? values.map((value, at) => [String(value), String(names[at] ?? value)])
    : objectsOf(oneOf ?? anyOf).map((
      each,
    ) => [String(each.const), String(each.title ?? each.const)]);
}

/** A form's fields as questions. */
export function questionsInForm(schema: unknown): DialogQuestion[] {
  return Object.entries(objectOf(objectOf(schema).properties)).map(([id, value], position) => {
    const field = objectOf(value);
    const choices = choicesOf(field);
    // An answer names an option by its label, so the labels must differ.
    const hasTwins = new Set(choices.map(([, label]) => label)).size < choices.length;
    return {
      id,
      number: position + 1,
      text: [textOf(field.title), textOf(field.description)].filter(Boolean).join(": ") || id,
      options: choices.map(([id, label], at) => (
        { id, key: optionKey(at), text: hasTwins ? `${label} (${id})` : label, recommended: false }
      )),
      multiple: field.type === "array",
    };
  });
}

/** The values that fill in a form. Unanswered fields are left out. */
export function fillForm(schema: unknown, answers: QuestionAnswer[]): Payload {
  const entries = questionsInForm(schema).flatMap(({ id, options, multiple }, position) => {
    const { labels = [], words = "" } = answers[position] ?? {};
    const picked = options.filter(({ text }) => labels.includes(text)).map(({ id }) => id);
    const values = words ? [...picked, words] : picked;
    return values.length ? [[id, multiple ? values : values.join(": ")]] : [];
  });
  return Object.fromEntries(entries);
}
