import { getNodeValue, type ParseError, parseTree } from "jsonc-parser";
import type * as z from "zod/mini";
import { objectOf } from "../base/json.ts";
import { describeJsonError } from "../base/json_text.ts";
import { distance } from "../base/nearest.ts";
import { OPT_OUT_FALLBACKS } from "./defaults.ts";
import { unknownKey, valueAt, wrongValue } from "./keys.ts";
import { type FileSettings, SETTING_SCHEMAS, type SettingKey } from "./schema.ts";

type OptOut = keyof typeof OPT_OUT_FALLBACKS;

/** The result of parsing one settings file. */
export interface ParsedSettings {
  /** Its valid settings, or `null` when the file as a whole cannot be understood. */
  values: FileSettings | null;
  /** A message for each entry that was ignored, with how to fix it. */
  problems: string[];
  /** The problems that may be a mistyped opt-out, which then gets its fallback value. */
  mistypedOptOuts: { key: OptOut; problem: string }[];
}

const OPT_OUTS = Object.keys(OPT_OUT_FALLBACKS) as OptOut[];

/** Other words that people use for the master switch. */
const SWITCH_WORD = /^(on|off|active|paused?|plainspeak)$/;

/** A limit on the work done, since each unknown key starts a search for a suggestion. */
const MAX_KEYS = 200;

function explain(key: string, value: unknown, issue: z.core.$ZodIssue): string {
  // Array indexes are dropped, so the message is about the whole list.
  const path = issue.path.filter((part) => typeof part === "string");
  const name = [key, ...path].join(".");
  if (issue.code === "unrecognized_keys") return unknownKey(`${name}.${issue.keys[0]}`);
  const given = valueAt({ [key]: value }, name);
  const isQuoted = typeof given === "string" && /^(true|false|\d+)$/.test(given) &&
    issue.code === "invalid_type";
  return wrongValue(name, given) + (isQuoted ? ", without quotes" : "");
}

/** The opt-out that an unknown key may mean, such as `enable` or `storeOutput`. */
function optOutNamed(key: string): OptOut | undefined {
  const parts = key.slice(0, 80).normalize("NFKC").split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/);
  const whole = parts.join("").toLowerCase();
  const words = [whole, ...parts.map((part) => part.toLowerCase())];
  const has = (name: string): boolean => words.some((word) => distance(word, name) <= 2);
  if (SWITCH_WORD.test(whole) || has("enabled") || has("disabled")) return "enabled";
  if (has("output")) return "output";
  return words.some((word) => word.startsWith("answer")) ? "answering" : undefined;
}

/** Like {@linkcode optOutNamed}, but first looks at the keys nested in the value. */
function optOutMeant(key: string, value: unknown): OptOut | undefined {
  const nested = Object.entries(objectOf(value)).map((entry) => optOutMeant(...entry));
  return nested.find(Boolean) ?? optOutNamed(key);
}

function mayHideDesktopOff(field: string): boolean {
  return distance(field.slice(0, 40).toLowerCase(), "desktop") <= 2 ||
    optOutNamed(field) === "enabled";
}

/** Reads `alerts` a field at a time. Desktop alerts stay off if their switch cannot be read. */
function parseAlerts(value: unknown, problems: string[]): FileSettings["alerts"] {
  if (objectOf(value) !== value) {
    problems.push(wrongValue("alerts", value));
    return { desktop: false };
  }
  const schema = SETTING_SCHEMAS.alerts();
  let alerts: FileSettings["alerts"] = {};
  for (const [field, given] of Object.entries(objectOf(value))) {
    const { data, error } = schema.safeParse({ [field]: given });
    if (error) problems.push(explain("alerts", { [field]: given }, error.issues[0]!));
    if (error && mayHideDesktopOff(field)) alerts.desktop = false;
    alerts = { ...alerts, ...data };
  }
  return alerts;
}

function parseEntries(entries: [string, unknown][]): ParsedSettings {
  const values: Record<string, unknown> = {};
  const parsed: ParsedSettings = { values, problems: [], mistypedOptOuts: [] };
  const reject = (problem: string, optOut: OptOut | undefined): void => {
    parsed.problems.push(problem);
    if (optOut) parsed.mistypedOptOuts.push({ key: optOut, problem });
  };
  for (const [key, value] of entries) {
    if (key === "$schema") continue;
    if (key === "alerts") {
      values.alerts = parseAlerts(value, parsed.problems);
    } else if (!Object.hasOwn(SETTING_SCHEMAS, key)) {
      const optOut = optOutMeant(key, value);
      const problem = optOut
        ? `${JSON.stringify(key.slice(0, 80))} is not a setting; did you mean "${optOut}"?`
        : unknownKey(key);
      reject(problem, optOut);
    } else {
      const optOut = OPT_OUTS.find((name) => name === key);
      const { data, error } = SETTING_SCHEMAS[key as SettingKey]().safeParse(value);
      if (error) reject(explain(key, value, error.issues[0]!), optOut);
      else if (optOut && key in values && values[key] !== data) {
        reject(`"${key}" is there twice; keep one`, optOut);
      } else values[key] = data;
    }
  }
  return parsed;
}

/** Parses a settings file. A bad key or value is ignored, and the other settings still apply. */
export function parseSettings(text: string): ParsedSettings {
  const broken = (problem: string): ParsedSettings => ({
    values: null,
    problems: [problem],
    mistypedOptOuts: [],
  });
  if (text.includes("\0")) return broken("not UTF-8 text; save it as UTF-8");
  if (text.split(/"\s*:/).length > MAX_KEYS) return broken(`over ${MAX_KEYS} keys; replace it`);
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  try {
    const root = parseTree(text.replace(/^\uFEFF+/, ""), errors, options);
    if (errors[0]) return broken(`${describeJsonError(text, errors[0])}; correct that line`);
    if (root && root.type !== "object") {
      return broken('not a JSON object; write it like { "enabled": true }');
    }
    const properties = root?.children ?? [];
    return parseEntries(
      properties.map(({ children }) => children!.map(getNodeValue) as [string, unknown]),
    );
  } catch {
    return broken("nested too deeply; replace it");
  }
}
