// A fast path for simple settings files, so that a hook does not have to load zod.

import { objectOf, parseJson } from "../base/json.ts";
import { CHOICES, MAX_ALERT_SECONDS, NTFY_TOPIC } from "./allowed_values.ts";
import { DEFAULTS } from "./defaults.ts";
import type { ParsedSettings } from "./parse.ts";
import type { SettingKey } from "./schema.ts";

function isPlainAlert([key, value]: [string, unknown]): boolean {
  if (key === "ntfy") return typeof value === "string" && NTFY_TOPIC.test(value);
  if (key === "afterSeconds") {
    return typeof value === "number" && value >= 0 && value <= MAX_ALERT_SECONDS;
  }
  return ["desktop", "finished", "phoneAnswers"].includes(key) && typeof value === "boolean";
}

function isPlain([key, value]: [string, unknown]): boolean {
  if (key === "alerts") {
    return objectOf(value) === value && Object.entries(objectOf(value)).every(isPlainAlert);
  }
  if (typeof DEFAULTS[key as SettingKey] === "boolean") return typeof value === "boolean";
  return Object.entries(CHOICES).some(([name, words]) =>
    name === key && words.includes(value as never)
  );
}

/** Parses strict JSON with only valid switches and choices. Any other file gives `null`. */
export function parsePlain(text: string): ParsedSettings | null {
  const json = parseJson(text);
  const values = objectOf(json);
  if (values !== json || !Object.entries(values).every(isPlain)) return null;
  // If the JSON does not serialise to the same text, it may have a duplicate key.
  const isUnchanged = JSON.stringify(values) === text.replace(/\s/g, "");
  return isUnchanged ? { values, problems: [], mistypedOptOuts: [] } : null;
}
