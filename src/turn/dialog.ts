// What a host's dialog or error says. This is text, so it is stored apart from the session's state.

import type { Option, Question } from "../card/types.ts";

/** An option of a question tool. `text` is the host's label, exactly as an answer must give it. */
export interface DialogOption extends Option {
  description?: string;
  /** A sample of what the option would produce, as plain text. */
  preview?: string;
  /** The value that the host expects in an answer, if that is not the label. */
  id?: string;
}

/** A card's question, with extra fields that only a question tool sets. */
export interface DialogQuestion extends Question {
  options: DialogOption[];
  /** The key that the host expects in an answer, if that is not the text. */
  id?: string;
  /** Whether several options may be picked. */
  multiple?: boolean;
  /** False if the host accepts only the options. */
  ownWords?: boolean;
}

/** What a dialog shows, exactly as the host gave it. A missing text is `""`. */
export interface DialogContent {
  /** A dialog of any other kind has no content, and must be answered in its window. */
  kind: "permission" | "question" | "plan";
  /** The agent's own description of the step, or an MCP server's message. */
  description: string;
  /** The command, diff, address, plan or tool input. */
  detail: string;
  format: "command" | "diff" | "address" | "markdown" | "text";
  /** The file that the step changes or reads. */
  path: string;
  /** The call's arguments that `detail` does not show, as JSON. */
  otherInput: string;
  questions: DialogQuestion[];
  /** How many characters were cut from the content. Content that was cut cannot be approved. */
  omitted: number;
  /** A file's text before and after the step. The hook replaces this with a diff in `detail`. */
  edit?: { before: string; after: string };
}

/** The most characters of a dialog's content that are stored and shown. */
const MAX_CONTENT = 100_000;

/** A dialog's content, with every field that is not given left empty. */
export function dialogContent(
  fields: Pick<DialogContent, "kind"> & Partial<DialogContent>,
): DialogContent {
  const texts = { description: "", detail: "", path: "", otherInput: "" };
  return { ...texts, format: "text", questions: [], omitted: 0, ...fields };
}

/** Truncates each field to {@linkcode MAX_CONTENT} characters, and counts the rest in `omitted`. */
export function withinLimit(content: DialogContent): DialogContent {
  const limited = { ...content };
  for (const field of ["description", "detail", "path", "otherInput"] as const) {
    limited[field] = content[field].slice(0, MAX_CONTENT);
    limited.omitted += content[field].length - limited[field].length;
  }
  const questionChars = JSON.stringify(content.questions).length;
  if (questionChars <= MAX_CONTENT) return limited;
  return { ...limited, questions: [], omitted: limited.omitted + questionChars };
}

/** The letter of a question tool's option, by its position: A to Z, then its number. */
export function optionKey(position: number): string {
  return position < 26 ? String.fromCharCode(65 + position) : String(position + 1);
}
