// Turns a tool call that awaits the user into what its dialog shows. Hosts have copied these tools
// from one another, so their inputs differ only in the names of the fields.

import { tryReadText, tryStat } from "../../../base/files.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../../base/json.ts";
import {
  type DialogContent,
  dialogContent,
  type DialogQuestion,
  optionKey,
} from "../../../turn/dialog.ts";
import { asText, decoded } from "../transcript/fields.ts";

const QUESTION_TOOL = /^(ask_?user(_?question)?|request_user_input|question)$/i;
const PLAN_TOOL = /^exit_?plan_?mode$/i;

/** A larger file is not read to make a diff. */
const MAX_FILE_BYTES = 2 ** 21;

/** Arguments of a shell call that do not change what the command may do. */
const HARMLESS_ARGUMENTS = ["timeout", "run_in_background", "is_background"];

/** The kind of dialog that a tool opens. */
export function dialogKindOf(tool: string): DialogContent["kind"] {
  return QUESTION_TOOL.test(tool) ? "question" : PLAN_TOOL.test(tool) ? "plan" : "permission";
}

/** The questions in a question tool's input. */
export function questionsIn(input: Payload): DialogQuestion[] {
  return objectsOf(decoded(input.questions)).map((question, position) => ({
    number: position + 1,
    text: textOf(question.question) ?? "",
    options: objectsOf(question.options).map(({ label, description, preview }, position) => ({
      key: optionKey(position),
      text: textOf(label) ?? "",
      recommended: /\(recommended\)\s*$/i.test(textOf(label) ?? ""),
      description: textOf(description) ?? undefined,
      preview: textOf(preview) ?? undefined,
    })),
    id: textOf(question.id) ?? undefined,
    multiple: (question.multiSelect ?? question.multi_select ?? question.multiple) === true,
    ownWords: question.custom !== false,
  }));
}

function fileText(path: string): string | null {
  const file = tryStat(path);
  if (!file) return "";
  return file.size <= MAX_FILE_BYTES ? tryReadText(path) : null;
}

/** The change that a write or a replacement makes, and the arguments that the change leaves out. */
function editIn(path: string, input: Payload): [DialogContent["edit"], Payload] | null {
  const { content, old_string: old, new_string: replacement, ...rest } = input;
  if (typeof content === "string") {
    const before = fileText(path);
    if (before === null) return null;
    return [{ before, after: rest.mode === "append" ? before + content : content }, rest];
  }
  if (typeof old !== "string" || typeof replacement !== "string") return null;
  const before = fileText(path);
  if (!old || !before?.includes(old)) return [{ before: old, after: replacement }, rest];
  const { replace_all: everywhere, ...others } = rest;
  const after = before[everywhere ? "replaceAll" : "replace"](old, () => replacement);
  return [{ before, after }, others];
}

function json(fields: Payload): string {
  return Object.keys(fields).length ? JSON.stringify(fields, null, 2) : "";
}

function permissionContent(tool: string, input: Payload): Partial<DialogContent> {
  // An MCP tool's arguments mean whatever its server says, so they are shown as they are.
  if (tool.includes("__")) return { detail: json(input) };
  const { description: described, ...step } = input;
  const description = textOf(described) ?? "";
  if (typeof step.command === "string") {
    const { command, ...others } = step;
    const rest = Object.fromEntries(
      Object.entries(others).filter(([name]) => !HARMLESS_ARGUMENTS.includes(name)),
    );
    return { description, detail: command, format: "command", otherInput: json(rest) };
  }
  if (typeof step.url === "string") {
    const { url, ...rest } = step;
    return { description, detail: url, format: "address", otherInput: json(rest) };
  }
  const { file_path: filePath, path: otherPath, ...rest } = step;
  const path = textOf(filePath ?? otherPath) ?? "";
  const [edit, others] = path && editIn(path, rest) || [];
  if (!others) return { description, path, detail: json(step) };
  return { description, path, edit, format: "diff", otherInput: json(others) };
}

/** What the dialog for a tool call shows, or `undefined` if its input has an unknown shape. */
export function contentOfCall(tool: string, rawInput: unknown): DialogContent | undefined {
  const input = objectOf(decoded(rawInput));
  const kind = dialogKindOf(tool);
  if (kind === "plan") {
    const [detail, path] = [textOf(input.plan) ?? "", textOf(input.planFilePath) ?? ""];
    return dialogContent({ kind, detail, path, format: "markdown" });
  }
  if (kind === "question") {
    const questions = questionsIn(input);
    const isWhole = questions.length && questions.every(({ text }) => text);
    return isWhole ? dialogContent({ kind, questions }) : undefined;
  }
  // An input that is nested too deeply cannot be written as JSON.
  if (!rawInput || !asText(input)) return undefined;
  return dialogContent({ kind, ...permissionContent(tool, input) });
}
