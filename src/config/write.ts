// Edits settings files. An edit changes only the one setting, and keeps comments and layout.

import { createScanner, type Node } from "jsonc-parser";
import { lock, unlessMissing } from "../base/files.ts";
import { appendItem, member, parseObject, removeValue, replaceValue } from "../base/json_text.ts";
import { readUserFile, writeUserFile } from "../base/user_file.ts";
import { SettingsError } from "./error.ts";
import { schemaOf, wrongValue } from "./keys.ts";
import { readSettingsFile } from "./load.ts";
import { type Env, PROJECT_FILE, stateDir, userSettingsFile } from "./paths.ts";
import { USER_ONLY } from "./resolve.ts";

/** A change to one setting. */
export interface SettingChange {
  key: string;
  /** `undefined` removes the key. */
  value: unknown;
  /** The folder whose project file to change. By default the user's own file is changed. */
  project?: string;
}

function parse(text: string): Node {
  return parseObject(text, { comments: true, trailingCommas: true });
}

/** Every value at a path. There can be several, if the file has a duplicate key. */
function valuesAt(node: Node, [name, ...rest]: string[]): Node[] {
  if (name === undefined) return [node];
  const properties = node.type === "object" ? node.children! : [];
  return properties.filter(({ children }) => children![0]!.value === name)
    .flatMap(({ children }) => valuesAt(children![1]!, rest));
}

/** Removes the values at a path, except for the last `keep`. */
function without(text: string, path: string[], keep = 0): string {
  const values = valuesAt(parse(text), path);
  return values.length > keep ? without(removeValue(text, values[0]!), path, keep) : text;
}

function withValue(text: string, object: Node, [key, ...rest]: string[], leaf: unknown): string {
  const node = member(object, key!);
  if (node?.type === "object" && rest.length) return withValue(text, node, rest, leaf);
  const value = rest.reduceRight((inner, name) => ({ [name]: inner }), leaf);
  return node ? replaceValue(text, node, value) : appendItem(text, object, { key, value });
}

/** Adds `{}` to a file that is empty or has only comments. */
function withObject(text: string): string {
  const scanner = createScanner(text.replace(/^\uFEFF/, " "), true);
  scanner.scan();
  if (scanner.getTokenOffset() < text.length) return text;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return `${text}${/[^\n\uFEFF]$/.test(text) ? eol : ""}{}${eol}`;
}

function edited(original: string, { key, value }: SettingChange): string {
  const text = withObject(original);
  const path = key.split(".");
  if (value !== undefined) {
    const single = without(text, path, 1);
    return withValue(single, parse(single), path, value);
  }
  // A mistyped key can be removed too, even one with a dot in its name.
  const rest = without(without(text, path), [key]);
  if (rest === text) {
    schemaOf(key);
    return original;
  }
  const [group] = valuesAt(parse(rest), path.slice(0, 1));
  const isEmptied = group &&
    /^\{\s*\}$/.test(rest.slice(group.offset, group.offset + group.length));
  return isEmptied ? removeValue(rest, group) : rest;
}

function check({ key, value, project }: SettingChange): void {
  if (value === undefined) return;
  if (!schemaOf(key).safeParse(value).success) throw new SettingsError(wrongValue(key, value));
  if (project && USER_ONLY.some((name) => name === key.split(".")[0])) {
    throw new SettingsError(`A project cannot set "${key}"; leave out --project`);
  }
}

function textOf(file: string, isProject: boolean): string {
  const info = unlessMissing(() => Deno.lstatSync(file), null);
  if (!info) return "";
  // A symbolic link in a cloned repository could point to any of the user's files.
  if (isProject && info.isSymlink) {
    throw new Error("a link, which we never write through; remove it");
  }
  const read = readSettingsFile(file);
  if ("unreadable" in read) throw new Error(read.unreadable);
  return readUserFile(file) ?? "";
}

/** Applies a change and returns the file's path, or throws a `SettingsError` and changes nothing. */
export async function writeSetting(env: Env, change: SettingChange): Promise<string> {
  check(change);
  const { project } = change;
  const file = project ? `${project}/${PROJECT_FILE}` : userSettingsFile(env);
  // `off` must work even if the state folder cannot be written.
  using _held = await lock(`${stateDir(env)}/locks/settings`).catch(() => null);
  try {
    const before = textOf(file, Boolean(project));
    const after = edited(before, change);
    // The user's own file can hold the phone's secret topic.
    if (after !== before) writeUserFile(file, after, project ? 0o644 : 0o600);
    return file;
  } catch (error) {
    if (error instanceof SettingsError) throw error;
    throw new SettingsError(
      `Did not change ${file}: ${(error as Error).message}. Correct that, then try again.`,
    );
  }
}
