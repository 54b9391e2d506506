// Parses the fields that several hosts' transcripts have in common.

import { objectOf, objectsOf, parseJson, textOf } from "../../../base/json.ts";

const DETAIL_KEYS = [
  "command",
  "cmd",
  "prompt",
  "message",
  "query",
  "pattern",
  "glob_pattern",
  "url",
  "file_path",
  "filePath",
  "absolute_path",
  "path",
];
const SUBAGENT_TOOL =
  /^(agent|task|subagent|(spawn|invoke|delegate_to|run_sub)_?agent|delegate_task)$/i;
/** Smaller times are in seconds: as milliseconds they would fall before 1974. */
const MIN_EPOCH_MS = 1e11;
const ISO_TIME =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3])(:[0-5]\d){2}\.\d{3}Z$/;

/** A message's text, whether it is a string or a list of parts. */
export function contentText(content: unknown, separator = "\n"): string {
  if (typeof content === "string") return content;
  return objectsOf(content).map((part) => textOf(part.text)).filter(Boolean).join(separator);
}

/** The value that a JSON text holds. Anything else comes back as it is. */
export function decoded(value: unknown): unknown {
  return typeof value === "string" ? parseJson(value) ?? value : value;
}

/** Any value as text. */
export function asText(value: unknown): string {
  try {
    return typeof value === "string" ? value : JSON.stringify(value ?? undefined) ?? "";
  } catch {
    // Nested more deeply than the stack allows.
    return "";
  }
}

/** The part of a tool's input that says what it does. */
export function toolDetail(input: unknown): string {
  const fields = objectOf(decoded(input));
  for (const key of DETAIL_KEYS) {
    const value = fields[key];
    if (Array.isArray(value)) return value.map(asText).join(" ");
    if (textOf(value)) return value as string;
  }
  return asText(input);
}

/** Whether a tool of this name runs a subagent. */
export function isSubagentTool(name: string): boolean {
  return SUBAGENT_TOOL.test(name);
}

/** A date, or a time since the epoch in seconds or milliseconds, in ISO 8601. */
export function isoTime(value: unknown): string | null {
  if (typeof value !== "string" && typeof value !== "number") return null;
  if (typeof value === "string" && ISO_TIME.test(value)) return value;
  const date = new Date(typeof value === "number" && value < MIN_EPOCH_MS ? value * 1000 : value);
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}

/** What lies between the first opening tag of a name and the last closing one. */
export function inTag(text: string, name: string): string | null {
  const start = text.indexOf(`<${name}>`);
  const end = text.lastIndexOf(`</${name}>`);
  return start >= 0 && end > start ? text.slice(start + name.length + 2, end) : null;
}

/** How many bytes at the end of a transcript are searched for the session's name. */
export const NAME_BYTES = 256 * 1024;

/**
 * The text of a Gemini API message, without its reasoning. Gemini CLI and Qwen Code store these.
 */
export function spokenText(content: unknown): string {
  if (typeof content === "string") return content;
  return contentText(objectsOf(content).filter((part) => !part.thought), "");
}

/** What the `functionResponse` parts of a message hold. */
export function functionResult(parts: unknown): string {
  return objectsOf(parts).map((part) => {
    const response = objectOf(objectOf(part.functionResponse).response);
    return asText(response.output ?? response.error ?? part.text);
  }).join("\n");
}
