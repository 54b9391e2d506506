// Text direction. A browser decides by the first letter, which is wrong for an Arabic line that
// begins with "API". It also moves the marks around `--force` or a phone number to the wrong side.

import { el, type Tag, type Tree } from "./tree.ts";

export type Direction = "ltr" | "rtl";

/** Hebrew, Arabic and the other right-to-left scripts. Digits run left to right in all of them. */
const RTL = "\\u0590-\\u065f\\u066d-\\u06ef\\u06fa-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc" +
  "\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const HAS_RTL = new RegExp(`[${RTL}]`, "u");

/** Captures one run of right-to-left letters. */
export const RTL_WORD: RegExp = new RegExp(`([${RTL}]+)`, "u");

/** A word of prose, not an acronym, a path or a flag. */
const PLAIN_WORD = /^[("“*_]*(\p{Lu}?)[\p{Ll}\p{Lo}\p{M}'’]{1,200}[)"”*_.,:;!?。、]*$/u;

/** The share of right-to-left words that makes a text right-to-left, by its expected direction. */
const RTL_THRESHOLD = { rtl: 0.2, unknown: 0.4, ltr: 0.7 };

/**
 * The direction of most of a text's words. `around` is the direction of the surrounding text, and
 * decides a close call. Technical terms are Latin in every language, so they do not count.
 */
export function directionOf(text: string, around?: Direction): Direction {
  if (around !== "rtl" && !HAS_RTL.test(text)) return "ltr";
  const count = { rtl: 0, plain: 0, names: 0 };
  for (const word of text.replace(/`[^`]*`/g, " ").split(/\s+/)) {
    if (HAS_RTL.test(word)) count.rtl++;
    const plain = !HAS_RTL.test(word) && PLAIN_WORD.exec(word);
    if (plain) count[plain[1] ? "names" : "plain"]++;
  }
  if (!count.rtl) return count.plain ? "ltr" : around ?? "ltr";
  const startsRtl = HAS_RTL.test(/\p{L}/u.exec(text)?.[0] ?? "");
  const share = count.rtl / (count.rtl + count.plain + count.names / 2);
  return share > RTL_THRESHOLD[startsRtl ? "rtl" : around ?? "unknown"] ? "rtl" : "ltr";
}

/** Brackets are part of a word only in pairs. The length bounds prevent a stack overflow. */
const LTR_WORD = `(?:[^\\s${RTL}()[\\]"“”«»]|\\([^()${RTL}]*\\)|\\[[^[\\]${RTL}]*\\]){1,2000}`;
const LTR_RUN = new RegExp(`${LTR_WORD}(?: ${LTR_WORD}){0,200}`, "gu");
const NUMBER = /[-+−]?(?:\(\p{Nd}+\)|\p{Nd}+)(?:[ -]?\(\p{Nd}+\)|[ .,:/-]\p{Nd}+)*/gu;

/** The longest left-to-right run that is kept on one line. */
const MAX_UNBROKEN = 20;

/** The parts of a run that would be drawn out of order. Its sentence's punctuation is left out. */
function fragileParts(run: string): string[] {
  if (!/\p{L}/u.test(run)) return run.match(NUMBER)?.filter((one) => /[-+− ]/.test(one)) ?? [];
  const words = run.split(" ");
  const isWord = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);
  const core = words.slice(words.findIndex(isWord), words.findLastIndex(isWord) + 1).join(" ")
    .replace(/[.,:;!?]{1,3}$/, "");
  return /^\P{L}|[^\p{L}\p{N}]$/u.test(core) ? [core] : [];
}

/** An element that keeps its own left-to-right order inside right-to-left text. */
function leftToRight(tag: string, text: string): Tag {
  const whole: Tag["attrs"] = text.length <= MAX_UNBROKEN ? { class: "whole" } : {};
  return el(tag, [text], { dir: "ltr", ...whole });
}

function isolateRuns(text: string): Tree[] {
  const trees: Tree[] = [];
  let done = 0;
  for (const { 0: run, index } of text.matchAll(LTR_RUN)) {
    // In "ב-API" the hyphen joins a prefix, and is no part of the term.
    const isJoined = HAS_RTL.test(text[index - 1] ?? "") && /^(?::|-(?!-))/.test(run);
    for (const part of fragileParts(isJoined ? run.slice(1) : run)) {
      const at = text.indexOf(part, Math.max(done, index));
      trees.push(text.slice(done, at), leftToRight("span", part));
      done = at + part.length;
    }
  }
  return [...trees, text.slice(done)].filter(Boolean);
}

function isolate(tree: Tree): Tree[] {
  if (typeof tree === "string") return isolateRuns(tree);
  if (isLiteral(tree)) return [leftToRight(tree.tag, tree.children.join(""))];
  return [{ ...tree, children: tree.children.flatMap(isolate) }];
}

function isLiteral({ tag, attrs }: Tag): boolean {
  return tag === "code" || attrs.class === "raw";
}

/** The text of some elements, without code, for judging their direction. */
export function wordsOf(trees: readonly Tree[]): string {
  return trees.map((tree) => {
    if (typeof tree === "string") return tree;
    return isLiteral(tree) ? " " : ` ${wordsOf(tree.children)} `;
  }).join("");
}

/** Gives each line its own direction, within a block whose direction is `dir`. */
export function directLines(content: readonly Tree[], dir: Direction): Tree[] {
  const lines: Tree[][] = [[]];
  for (const tree of content) {
    if (typeof tree === "object" && tree.tag === "br") lines.push([]);
    else lines.at(-1)!.push(tree);
  }
  return lines.flatMap((line, at) => {
    const own = directionOf(wordsOf(line), dir);
    const drawn = own === "rtl" ? line.flatMap(isolate) : line;
    const directed = own === dir ? drawn : [el("span", drawn, { dir: own })];
    return at ? [el("br"), ...directed] : directed;
  });
}

/** Turns each line end into a line break, because agents write for terminals. */
export function withBreaks(text: string): Tree[] {
  return text.split("\n").flatMap((line, at) => at ? [el("br"), line] : [line]);
}

/** Plain text as an element with the right direction. */
export function textTree(tag: string, text: string, attrs: Tag["attrs"] = {}): Tag {
  const dir = directionOf(text);
  return el(tag, directLines(withBreaks(text), dir), { ...attrs, dir });
}
