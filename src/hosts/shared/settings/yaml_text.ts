// Edits to YAML that touch no byte outside the item added or removed. The library only finds the
// places: writing its document out again would refold, requote and re-indent the user's lines.

import {
  isCollection,
  isPair,
  isScalar,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

/** A key with its value, or an entry of a list. */
type Item = Node | Pair;

function splice(text: string, [from, to]: [number, number], added = ""): string {
  return text.slice(0, from) + added + text.slice(to);
}

function eolOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Whether a key has nothing at all after its colon. */
export function isUnwritten(value: unknown): boolean {
  return !value || (isScalar(value) && value.range![0] === value.range![1]);
}

function startOf(item: Item): number {
  return (isPair(item) ? item.key as Node : item).range![0];
}

/** Where an item's own text ends. The library's ranges run on over the comments below a block. */
function endOf(item: Item): number {
  if (isPair(item)) return endOf((isUnwritten(item.value) ? item.key : item.value) as Node);
  return isCollection(item) && !item.flow ? endOf(item.items.at(-1) as Item) : item.range![1];
}

/** Where the line that holds the character before `offset` ends, short of its line break. */
function lineEnd(text: string, offset: number): number {
  const at = text.indexOf("\n", Math.max(0, offset - 1));
  return at < 0 ? text.length : at - (text[at - 1] === "\r" ? 1 : 0);
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset) + 1 || (text.startsWith("\uFEFF") ? 1 : 0);
}

/** The spaces that put a line in the same column as an item. */
export function indentOf(text: string, item: Item): string {
  return " ".repeat(startOf(item) - lineStart(text, startOf(item)));
}

/** Adds a line below an item. */
export function addLineBelow(text: string, item: Item, line: string): string {
  const at = lineEnd(text, endOf(item));
  return splice(text, [at, at], eolOf(text) + line);
}

/** Adds a line at the end of the document. */
export function addLastLine(text: string, line: string): string {
  const end = text.search(/^\.\.\.\s*$/m);
  const at = end < 0 ? text.length : end;
  const isOpen = /[^\n\uFEFF]$/.test(text.slice(0, at));
  return splice(text, [at, at], isOpen ? eolOf(text) + line : line + eolOf(text));
}

/** Adds a last item between a collection's brackets. */
export function addInBrackets(text: string, collection: YAMLMap | YAMLSeq, item: string): string {
  const last = collection.items.at(-1) as Item | undefined;
  const at = last ? endOf(last) : startOf(collection) + 1;
  return splice(text, [at, at], last ? `, ${item}` : item);
}

/** Puts other text in a value's place. */
export function replaceNode(text: string, node: Node, added: string): string {
  return splice(text, [startOf(node), text.slice(0, endOf(node)).trimEnd().length], added);
}

/** Takes an item out of its collection: with one comma, or with the lines that it stands on. */
export function removeItem(text: string, collection: YAMLMap | YAMLSeq, item: Item): string {
  if (collection.flow) {
    const items = collection.items as Item[];
    const previous = items[items.indexOf(item) - 1];
    const before = previous ? /,\s*$/.exec(text.slice(endOf(previous), startOf(item))) : null;
    const after = before ? null : /^\s*,[ \t]*/.exec(text.slice(endOf(item)));
    return splice(text, [
      startOf(item) - (before?.[0].length ?? 0),
      endOf(item) + (after?.[0].length ?? 0),
    ]);
  }
  const from = lineStart(text, isPair(item) ? startOf(item) : text.lastIndexOf("-", startOf(item)));
  const to = lineEnd(text, endOf(item));
  if (to < text.length) return splice(text, [from, text.indexOf("\n", to) + 1]);
  return text.slice(0, from).replace(/\r?\n$/, "");
}

/** Takes a comment off a key's line. Gives `null` if it is not there. */
export function removeComment(text: string, pair: Pair, comment: string): string | null {
  const end = lineEnd(text, startOf(pair) + 1);
  return text.slice(0, end).endsWith(comment) ? splice(text, [end - comment.length, end]) : null;
}
