// Edits the `hooks` list of a TOML file as text, since no TOML writer keeps comments and layout.
// Kimi Code rewrites the file at times, so an entry is known by its command and not by a comment.

import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { isOurCommand } from "../shared/settings/command.ts";
import { objectsOf, type Payload } from "../../base/json.ts";

/** One entry. Any other key would switch off all of the user's hooks. */
export interface TomlHook {
  event: string;
  command: string;
  timeout: number;
}

const HEADER = /(?<=^\uFEFF?)[ \t]*\[\[[ \t]*["']?hooks["']?[ \t]*\]\].*/gm;
const OWN_LINE = /\r?\n[ \t]*(event|command|timeout|matcher)[ \t]*=.*/g;
const INLINE_LIST = /(?<=^\uFEFF?)[ \t]*hooks[ \t]*=[ \t]*\[/m;
const INLINE_ENTRY = /(\r?\n)?[ \t]*\{(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^{}"'\n])*\}(?:[ \t]*,)?/g;

function read(text: string): Payload {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw error instanceof TomlError ? new Error(`not valid TOML (line ${error.line})`) : error;
  }
}

function tryRead(text: string): Payload | null {
  try {
    return read(text);
  } catch {
    return null;
  }
}

/** Our entries in a file. Throws, with the cause, if it does not parse. */
export function ourHooks(text: string): Payload[] {
  return objectsOf(read(text).hooks).filter(({ command }) => isOurCommand(command))
    .map((hook) => ({ ...hook }));
}

/** The text without one `[[hooks]]` table's own lines, and the line break that we put before it. */
function withoutTable(text: string, header: RegExpExecArray): string {
  const from = header.index + header[0].length;
  const length = text.slice(from).search(/\r?\n[ \t]*\[|$/);
  const before = text.slice(0, header.index);
  const after = text.slice(from, from + length).replace(OWN_LINE, "") + text.slice(from + length);
  if (!/(^\uFEFF?|\n\r?\n)$/.test(before)) return before.replace(/\r?\n$/, "") + after;
  return before.replace(/\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

/** Each way of cutting one entry out of a text, last first. Some only look like one. */
function* cuts(text: string): Generator<string> {
  for (const header of [...text.matchAll(HEADER)].reverse()) yield withoutTable(text, header);
  for (const { index, 0: entry } of text.matchAll(INLINE_ENTRY)) {
    if (entry.includes("plain-speak")) {
      yield text.slice(0, index) + text.slice(index + entry.length);
    }
  }
}

/** The text without our entries, all else as it was. */
export function removeHooks(text: string): string {
  const count = ourHooks(text).length;
  if (count === 0) return text;
  const total = objectsOf(read(text).hooks).length;
  for (const cut of cuts(text)) {
    const isOne = objectsOf(tryRead(cut)?.hooks).length === total - 1 && tryRead(cut) !== null;
    if (isOne && ourHooks(cut).length === count - 1) return removeHooks(cut);
  }
  throw new Error("one of our hooks is in a form that cannot be edited; remove it by hand");
}

function append(text: string, hook: TomlHook): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const pairs = Object.entries(hook).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  // A list written as `hooks = [...]` cannot be continued by tables.
  const list = INLINE_LIST.exec(text);
  if (list && tryRead(`${text}\n[[hooks]]`) === null) {
    const at = list.index + list[0].length;
    return `${text.slice(0, at)}${eol}  { ${pairs.join(", ")} },${text.slice(at)}`;
  }
  const table = ["[[hooks]]", ...pairs].join(eol);
  if (/^\uFEFF?$/.test(text)) return text + table + eol;
  return text + eol + table + (text.endsWith("\n") ? eol : "");
}

function isSame(found: Payload[], wanted: TomlHook[]): boolean {
  return found.length === wanted.length &&
    wanted.every((hook) => found.some((other) => isDeepStrictEqual(other, hook)));
}

/** The text with exactly these entries of ours. */
export function setHooks(text: string, hooks: TomlHook[]): string {
  if (isSame(ourHooks(text), hooks)) return text;
  const edited = hooks.reduce(append, removeHooks(text));
  if (tryRead(edited) && isSame(ourHooks(edited), hooks)) return edited;
  throw new Error('"hooks" is not a list of tables');
}
