// Settings by their dotted names, such as `alerts.afterSeconds`, and the values that each takes.

import * as z from "zod/mini";
import { objectOf, parseJson } from "../base/json.ts";
import { didYouMean, nearest } from "../base/nearest.ts";
import { SettingsError } from "./error.ts";
import { SETTING_SCHEMAS } from "./schema.ts";

const YES = /^(true|on|yes|1)$/i;
const NO = /^(false|off|no|0|none|null)$/i;

function required(schema: z.ZodMiniType): z.ZodMiniType {
  return schema instanceof z.ZodMiniOptional ? schema.def.innerType as z.ZodMiniType : schema;
}

function partsOf(schema: z.ZodMiniType): [string, z.ZodMiniType][] {
  const inner = required(schema);
  return inner instanceof z.ZodMiniObject
    ? Object.entries(inner.shape) as [string, z.ZodMiniType][]
    : [];
}

function withParts(key: string, schema: z.ZodMiniType): [string, z.ZodMiniType][] {
  const parts = partsOf(schema).flatMap(([name, part]) => withParts(`${key}.${name}`, part));
  return [[key, schema], ...parts];
}

/** Each setting's schema by its key, groups included. */
export function schemasByKey(): Map<string, z.ZodMiniType> {
  return new Map(
    Object.entries(SETTING_SCHEMAS).flatMap(([key, build]) => withParts(key, build())),
  );
}

/** What a setting does, in a few words: the first sentence of its description. */
export function summaryOf(schema: z.ZodMiniType): string {
  return z.globalRegistry.get(schema)?.description?.split(/\.(?: |$)/)[0] ?? "";
}

/** The values of a switch or a choice. Empty for any other setting. */
export function choicesOf(schema: z.ZodMiniType): string[] {
  const inner = required(schema);
  if (inner instanceof z.ZodMiniEnum) return Object.keys(inner.def.entries);
  return inner.def.type === "boolean" ? ["true", "false"] : [];
}

/** The value under a dotted key. */
export function valueAt(settings: object, key: string): unknown {
  return key.split(".").reduce<unknown>((value, name) => objectOf(value)[name], settings);
}

/** The message for an unknown key. It suggests `alerts.desktop` for `desktop`, too. */
export function unknownKey(key: string): string {
  const keys = [...schemasByKey().keys()];
  if (keys.includes(key)) return `"${key}" must be nested inside its group in the file`;
  const guess = keys.find((name) => name.toLowerCase().endsWith(`.${key.toLowerCase()}`)) ??
    nearest(key, keys);
  return `${JSON.stringify(key.slice(0, 80))} is not a setting${didYouMean(guess && `"${guess}"`)}`;
}

/** A key's schema. For an unknown key, throws an error that lists the valid keys. */
export function schemaOf(key: string): z.ZodMiniType {
  const schemas = schemasByKey();
  const schema = schemas.get(key);
  if (schema) return schema;
  throw new SettingsError(`${unknownKey(key)} Settings: ${[...schemas.keys()].join(", ")}`);
}

function rangeOf(schema: z.ZodMiniType): string {
  const bounds = (schema.def.checks ?? []).map((check) => {
    const { check: kind, value, inclusive } = check._zod.def as z.core.$ZodCheckLessThanDef;
    return kind === "less_than" ? `to ${value}` : `${inclusive ? "from" : "above"} ${value}`;
  });
  return bounds.join(" ");
}

/** The message for an invalid value. */
export function wrongValue(key: string, value: unknown): string {
  const schema = schemaOf(key);
  const inner = required(schema);
  const must = `"${key}" must be`;
  if (inner instanceof z.ZodMiniEnum) {
    const choices = choicesOf(inner);
    const typed = typeof value === "string" ? value : JSON.stringify(value);
    // Someone who sets `display` to "off" means "raw".
    const off = key === "display" ? "raw" : "off";
    const guess = nearest(NO.test(typed) ? off : typed, choices);
    return `${must} one of ${choices.join(", ")}${didYouMean(guess && `"${guess}"`)}`;
  }
  switch (inner.def.type) {
    case "boolean":
      return `${must} true or false`;
    case "number":
      return `${must} a number ${rangeOf(inner)}`;
    case "array":
      return `${must} a list of phrases, like ["nightly report"]`;
    case "object":
      return `${must} an object with ${partsOf(inner).map(([name]) => name).join(", ")}`;
    default: {
      const examples = z.globalRegistry.get(schema)?.examples as string[] | undefined;
      return `${must} ${examples ? `like ${examples[0]}` : "set to some text"}`;
    }
  }
}

/** Converts typed text to a key's value. It tries a string, JSON, on or off, and a list of one. */
export function valueFrom(key: string, typed: string): unknown {
  const word = typed.trim().toLowerCase();
  const candidates: unknown[] = [typed, parseJson(typed), word];
  if (YES.test(word) || NO.test(word)) candidates.push(YES.test(word));
  if (!/^\s*\[\s*["']/.test(typed)) candidates.push([typed]);
  const schema = schemaOf(key);
  return candidates.find((value) => value !== undefined && schema.safeParse(value).success) ??
    typed;
}
