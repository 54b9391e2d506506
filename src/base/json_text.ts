// Parses and edits JSON with comments. An edit changes only the item that is added or removed.
// jsonc-parser's own `modify` is not used, because it re-indents other items and can drop comments.

import {
  createScanner,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

const CAUSES: Readonly<Record<string, string>> = {
  InvalidCommentToken: "a comment, which is not allowed in this file,",
  InvalidSymbol: "text without straight double quotes",
  PropertyNameExpected: "a comma too many or a missing name",
  ValueExpected: "a comma too many or a missing value",
  ColonExpected: "a missing colon",
  CommaExpected: "a missing comma",
  CloseBraceExpected: "a missing }",
  CloseBracketExpected: "a missing ]",
  UnexpectedEndOfString: "a missing closing quote",
  InvalidEscapeCharacter: "a backslash that is not doubled",
};

/** What is wrong with a JSON text, and where, in everyday words. */
export function describeJsonError(text: string, { error, offset }: ParseError): string {
  const cause = CAUSES[printParseErrorCode(error)] ?? "something unexpected";
  return `not valid JSON: ${cause} on line ${text.slice(0, offset).split("\n").length}`;
}

/** The JSON extensions that a host accepts. Any other would make it reject the whole file. */
export interface JsonDialect {
  comments: boolean;
  trailingCommas: boolean;
}

/** Parses a settings file, whose root must be an object. Offsets include any byte-order mark. */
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

/** The value of an object's key. If the key appears twice, this is the last, as hosts read it. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children!.findLast((property) => property.children![0]!.value === key)
    ?.children?.[1];
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** The offset of the comma after an item, if it has one. */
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

/** Replaces a value, keeping its indentation. */
export function replaceValue(text: string, node: Node, value: unknown): string {
  const rendered = render(text, value, indentAt(text, node.offset));
  return text.slice(0, node.offset) + rendered + text.slice(endOf(node));
}

/** Removes a value from its array or object, with its key and one comma. */
export function removeValue(text: string, node: Node): string {
  const item = node.parent!.type === "property" ? node.parent! : node;
  const siblings = item.parent!.children!;
  const previous = siblings[siblings.indexOf(item) - 1];
  const ownComma = commaAfter(text, item);
  const after = ownComma === null
    ? text.slice(endOf(item))
    : text.slice(endOf(item), ownComma) + text.slice(ownComma + 1);
  let before = text.slice(0, item.offset);
  // Keep the line break before the item if it may be the end of a line comment.
  if (/^[ \t]*\r?\n/.test(after) || !/\n\s*$/.test(before)) before = before.trimEnd();
  const comma = ownComma === null && previous ? commaAfter(text, previous) : null;
  return (comma === null ? before : before.slice(0, comma) + before.slice(comma + 1)) + after;
}
