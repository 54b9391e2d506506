// Describes a file edit as diff lines. Hooks load the readers, so no diff package is used here.

import { objectOf, objectsOf, type Payload, textOf } from "../../../base/json.ts";
import { decoded } from "./fields.ts";

const WRITE_TOOL = /^(write(_?file)?|create)$/i;
const EDIT_TOOL = /^((multi_?)?edit|(str_?)?replace(_editor)?|(apply_?)?patch)$/i;

function linesOf(text: string): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

/** One replacement. The lines that both texts start or end with are context. */
function replacementLines(before: string, after: string): string[] {
  const [old, updated] = [linesOf(before), linesOf(after)];
  const shared = Math.min(old.length, updated.length);
  let head = 0;
  while (head < shared && old[head] === updated[head]) head++;
  let tail = 0;
  while (tail < shared - head && old.at(-1 - tail) === updated.at(-1 - tail)) tail++;
  return [
    ...old.slice(0, head).map((line) => ` ${line}`),
    ...old.slice(head, old.length - tail).map((line) => `-${line}`),
    ...updated.slice(head, updated.length - tail).map((line) => `+${line}`),
    ...old.slice(old.length - tail).map((line) => ` ${line}`),
  ];
}

function replacementIn(fields: Payload): string[] {
  const before = fields.old_string ?? fields.oldString ?? fields.old_str;
  const after = fields.new_string ?? fields.newString ?? fields.new_str;
  const isReplacement = typeof before === "string" && typeof after === "string";
  return isReplacement ? [replacementLines(before, after).join("\n")] : [];
}

/** The change that a tool call makes to a file, or `undefined` if it is not an edit. */
export function diffOf(tool: string, input: unknown): string | undefined {
  const isWrite = WRITE_TOOL.test(tool);
  if (!isWrite && !EDIT_TOOL.test(tool)) return undefined;
  const value = decoded(input);
  const fields = objectOf(value);
  if (isWrite) {
    const text = textOf(fields.content ?? fields.contents ?? fields.file_text) ?? "";
    return replacementLines("", text).join("\n") || undefined;
  }
  const replacements = [fields, ...objectsOf(fields.edits)].flatMap(replacementIn);
  const patch = textOf(value) ?? textOf(fields.patchText ?? fields.patch ?? fields.input);
  return replacements.join("\n@@\n") || patch || undefined;
}
