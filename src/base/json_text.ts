// Edits to JSON with comments that touch no byte outside the item added or removed. The library's
// own `modify` re-indents the neighbours and can drop a comment beside a removed item.

import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import { describeJsonError } from "./json_error.ts";

/** What a host's parser accepts. Anything more would void the whole file there. */
export interface JsonDialect {
  comments: boolean;
  trailingCommas: boolean;
}

/** Parses a settings file, whose root must be an object. Offsets count a byte-order mark. */
export function parseObject(text: string, dialect: JsonDialect): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors, {
    disallowComments: !dialect.comments,
    allowTrailingComma: dialect.trailingCommas,
  });
  if (errors[0]) throw new Error(describeJsonError(text, errors[0]));
  if (root?.type !== "object") throw new Error("not a JSON object");
  return root;
}

/** The value of an object's key. Of two with the same name, hosts read the last. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children!.findLast((property) => property.children![0]!.value === key)
    ?.children?.[1];
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Where the comma after an item is, if it has one. */
function commaAfter(text: string, item: Node): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(item));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : null;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

function styleOf(text: string): { eol: string; unit: string } {
  return {
    eol: text.includes("\r\n") ? "\r\n" : "\n",
    unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
  };
}

function render(text: string, value: unknown, indent: string): string {
  const { eol, unit } = styleOf(text);
  return JSON.stringify(value, null, unit).replaceAll("\n", eol + indent);
}

/** Adds a last item to an array, or to an object under `key`, in the file's own style. */
export function appendItem(
  text: string,
  container: Node,
  item: { key?: string; value: unknown },
): string {
  const { eol, unit } = styleOf(text);
  const last = container.children!.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, container.offset);
  const indent = last && text.slice(container.offset, last.offset).includes("\n")
    ? indentAt(text, last.offset)
    : outer + unit;
  const label = item.key === undefined ? "" : `${JSON.stringify(item.key)}: `;
  const oneLine = !text.slice(container.offset, close).includes("\n");
  const added = last && oneLine
    ? ` ${label}${JSON.stringify(item.value)}`
    : eol + indent + label + render(text, item.value, indent) + (oneLine ? eol + outer : "");
  if (!last) return text.slice(0, at) + added + text.slice(at);
  if (commaAfter(text, last) !== null) return `${text.slice(0, at)}${added},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${added}${text.slice(at)}`;
}

/** Puts a value in the place of another. */
export function replaceValue(text: string, node: Node, value: unknown): string {
  const rendered = render(text, value, indentAt(text, node.offset));
  return text.slice(0, node.offset) + rendered + text.slice(endOf(node));
}

/** Takes a value out of its array or object, with its key and one comma. */
export function removeValue(text: string, node: Node): string {
  const item = node.parent!.type === "property" ? node.parent! : node;
  const siblings = item.parent!.children!;
  const previous = siblings[siblings.indexOf(item) - 1];
  const ownComma = commaAfter(text, item);
  const after = ownComma === null
    ? text.slice(endOf(item))
    : text.slice(endOf(item), ownComma) + text.slice(ownComma + 1);
  let before = text.slice(0, item.offset);
  // The line break before the item may be all that ends a comment.
  if (/^[ \t]*\r?\n/.test(after) || !/\n\s*$/.test(before)) before = before.trimEnd();
  const comma = ownComma === null && previous ? commaAfter(text, previous) : null;
  return (comma === null ? before : before.slice(0, comma) + before.slice(comma + 1)) + after;
}
