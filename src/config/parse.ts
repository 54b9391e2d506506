import { parse, type ParseError } from "jsonc-parser";
import type * as z from "zod/mini";
import { describeJsonError } from "../base/json_error.ts";
import { nearest } from "./nearest.ts";
import { SETTING_SCHEMAS, type SettingKey, type Settings } from "./schema.ts";

/** What one settings file says. */
export interface ParsedSettings {
  /** Its valid settings, or `null` when the file as a whole cannot be understood. */
  values: Partial<Settings> | null;
  /** What was ignored, each with its fix. */
  problems: string[];
}

function explain(key: string, value: unknown, issue: z.core.$ZodIssue): string {
  const name = [key, ...issue.path].join(".");
  switch (issue.code) {
    case "invalid_value": {
      const choices = issue.values.map(String);
      const guess = nearest(value === false ? "off" : String(value), choices);
      return `"${name}" must be one of ${choices.join(", ")}` +
        (issue.path.length ? "" : `; did you mean "${guess}"?`);
    }
    case "invalid_type":
      return issue.expected === "boolean"
        ? `"${name}" must be true or false, without quotes`
        : `"${name}" must be of type ${issue.expected}`;
    case "unrecognized_keys":
      return `"${name}" has no key ${JSON.stringify(issue.keys[0])}; see docs/settings.md`;
    default:
      return `"${name}" is out of range or badly formed; see docs/settings.md`;
  }
}

/** Reads a settings file's text. A bad key or value is ignored by itself. */
export function parseSettings(text: string): ParsedSettings {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const problem = text.includes("\0")
      ? "not UTF-8 text; save it as UTF-8"
      : `${describeJsonError(text, errors[0])}; correct that line`;
    return { values: null, problems: [problem] };
  }
  if (json === undefined) return { values: {}, problems: [] };
  if (json === null || typeof json !== "object" || Array.isArray(json)) {
    return { values: null, problems: ['not a JSON object; write it like { "enabled": true }'] };
  }
  const values: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [key, value] of Object.entries(json)) {
    if (key === "$schema") continue;
    if (!Object.hasOwn(SETTING_SCHEMAS, key)) {
      const guess = nearest(key, Object.keys(SETTING_SCHEMAS));
      problems.push(`${JSON.stringify(key)} is not a setting; did you mean "${guess}"?`);
      continue;
    }
    const parsed = SETTING_SCHEMAS[key as SettingKey]().safeParse(value);
    if (parsed.success) values[key] = parsed.data;
    else problems.push(explain(key, value, parsed.error.issues[0]!));
  }
  return { values, problems };
}
