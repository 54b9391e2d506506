// Reads a host's settings for `doctor`. A missing or invalid file reads as empty.

import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { objectOf, type Payload } from "../../../base/json.ts";

/** What a JSON or TOML settings file holds. */
export function peek(path: string): Payload {
  try {
    const text = new TextDecoder().decode(Deno.readFileSync(path));
    return objectOf(path.endsWith(".toml") ? parseToml(text) : parseJsonc(text));
  } catch {
    return {};
  }
}

/** A nested setting, from the first of some files that has it. */
export function settingIn(files: (string | null)[], ...keys: string[]): unknown {
  return files
    .map((file) => keys.reduce<unknown>((value, key) => objectOf(value)[key], file && peek(file)))
    .find((value) => value !== undefined);
}
