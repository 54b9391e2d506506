// The one writer of settings files. It changes no byte outside the setting at hand.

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
export interface Change {
  key: string;
  /** `undefined` takes the key out. */
  value: unknown;
  /** The folder whose project file is meant. Without it, the user's own file is. */
  project?: string;
}

function parse(text: string): Node {
  return parseObject(text, { comments: true, trailingCommas: true });
}

/** Every value under a path: a file edited by hand can have a key twice. */
function valuesAt(node: Node, [name, ...rest]: string[]): Node[] {
  if (name === undefined) return [node];
  const properties = node.type === "object" ? node.children! : [];
  return properties.filter(({ children }) => children![0]!.value === name)
    .flatMap(({ children }) => valuesAt(children![1]!, rest));
}

/** Takes out the values under a path, all but the last `keep`. */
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

/** A file that is empty, or only comments, gets its braces. */
function withObject(text: string): string {
  const scanner = createScanner(text.replace(/^\uFEFF/, " "), true);
  scanner.scan();
  if (scanner.getTokenOffset() < text.length) return text;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return `${text}${/[^\n\uFEFF]$/.test(text) ? eol : ""}{}${eol}`;
}

function edited(original: string, { key, value }: Change): string {
  const text = withObject(original);
  const path = key.split(".");
  if (value !== undefined) {
    const single = without(text, path, 1);
    return withValue(single, parse(single), path, value);
  }
  // A mistyped key can be taken out too, even one with a dot in its name.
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

function check({ key, value, project }: Change): void {
  if (value === undefined) return;
  if (!schemaOf(key).safeParse(value).success) throw new SettingsError(wrongValue(key, value));
  if (project && USER_ONLY.some((name) => name === key.split(".")[0])) {
    throw new SettingsError(`A project cannot set "${key}"; leave out --project`);
  }
}

function textOf(file: string, isProject: boolean): string {
  const info = unlessMissing(() => Deno.lstatSync(file), null);
  if (!info) return "";
  // A link that came with a repository could lead to any file of the user's.
  if (isProject && info.isSymlink) {
    throw new Error("a link, which we never write through; remove it");
  }
  const read = readSettingsFile(file);
  if ("unreadable" in read) throw new Error(read.unreadable);
  return readUserFile(file) ?? "";
}

/** Makes a change and gives the file's path, or throws a `SettingsError` and changes nothing. */
export async function writeSetting(env: Env, change: Change): Promise<string> {
  check(change);
  const { project } = change;
  const file = project ? `${project}/${PROJECT_FILE}` : userSettingsFile(env);
  // `off` must work even when the records' folder does not.
  using _held = await lock(`${stateDir(env)}/locks/settings`).catch(() => null);
  try {
    const before = textOf(file, Boolean(project));
    const after = edited(before, change);
    // The user's own file can hold the phone's secret topic.
    if (after !== before) writeUserFile(file, after, project ? 0o644 : 0o600);
    return file;
  } catch (error) {
    if (error instanceof SettingsError) throw error;
    throw new SettingsError(`Left ${file} alone: ${(error as Error).message}. Correct that first.`);
  }
}
