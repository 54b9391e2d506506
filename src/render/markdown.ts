// The markdown parser behind every renderer. It corrects the tree where CommonMark would lose or
// change what an agent wrote.

import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmStrikethroughCjkFriendly } from "micromark-extension-cjk-friendly-gfm-strikethrough";
import { gfm } from "micromark-extension-gfm";
import { stripControls } from "../card/controls.ts";
import { isCostly } from "./cost.ts";
import { type ListItem, type NodeOf, type Nodes, type Root, walk } from "./markdown_nodes.ts";

/** The renderers recurse, so anything nested deeper is shown as it was written. */
const MAX_DEPTH = 60;

const SYNTAX = [
  // Agents write "~5 to ~10" far more often than they strike text out with one tilde.
  gfm({ singleTilde: false }),
  cjkFriendlyExtension(),
  gfmStrikethroughCjkFriendly({ singleTilde: false }),
  // A tag is only ever shown as text, so one that starts a line must not swallow what follows.
  { disable: { null: ["htmlFlow"] } },
];

const CJK = /[\u3000-\u9fff\uac00-\ud7a3\uff00-\uffef]/;
/** A backslash with any punctuation that it escapes. In a table, `\|` has to stay an escape. */
const ESCAPE = /\\(?!\|)(_+|[!-/:-@[\]-`{}~])?/g;
/** The start of what markdown takes for emphasis in 2**3, src/*.ts or __init__.py. */
const FALSE_EMPHASIS = /(?<=[a-z\d)])\*+[a-z\d(]|(?<=\/)\*+[./]|__[a-z]+__\.?[a-z(]/iy;

/** Parsed markdown. References are plain links and images, and an `html` node is literal text. */
interface Parsed {
  root: Root;
  /** What the nodes' offsets point into. */
  source: string;
}

function writtenAs({ position }: Nodes, source: string): string {
  return position ? source.slice(position.start.offset, position.end.offset) : "";
}

/** Text that only looked like emphasis. Renderers draw an unknown node as its children. */
interface Unmarked {
  type: "unmarked";
  children: Nodes[];
}

/** Changes a node's type in place. */
function retype(node: Nodes, fields: Partial<Nodes> | Unmarked): void {
  Object.assign(node, fields);
}

/** Turns references into links. An unused definition, such as "[note]: later", stays as text. */
function resolveReferences(nodes: readonly Nodes[], source: string): void {
  const definitions = nodes.filter((node) => node.type === "definition");
  const byName = new Map(definitions.toReversed().map((node) => [node.identifier, node]));
  const unused = new Set(definitions);
  for (const node of nodes) {
    if (node.type !== "linkReference" && node.type !== "imageReference") continue;
    const definition = byName.get(node.identifier)!;
    unused.delete(definition);
    const type = node.type === "linkReference" ? "link" : "image";
    retype(node, { type, url: definition?.url ?? "" });
  }
  for (const node of unused) {
    const value = writtenAs(node, source);
    retype(node, { type: "paragraph", children: [{ type: "text", value }] });
  }
}

/** Treats `<br>` between two texts in a table cell as a line break. Elsewhere it stays text. */
function breakCellLines(nodes: readonly Nodes[]): void {
  for (const cell of nodes.filter((node) => node.type === "tableCell")) {
    const edges: unknown[] = [cell.children[0], cell.children.at(-1)];
    for (const { node } of walk(cell)) {
      const isBreak = node.type === "html" && /^<br\s*\/?>$/i.test(node.value);
      if (isBreak && !edges.includes(node)) retype(node, { type: "break" });
    }
  }
}

function keepLiteralMarks(nodes: readonly Nodes[], source: string): void {
  for (const node of nodes) {
    if (node.type !== "emphasis" && node.type !== "strong") continue;
    FALSE_EMPHASIS.lastIndex = node.position!.start.offset!;
    if (!FALSE_EMPHASIS.test(source)) continue;
    const mark = writtenAs(node, source).slice(0, node.type === "strong" ? 2 : 1);
    const text = { type: "text", value: mark } as const;
    retype(node, { type: "unmarked", children: [text, ...node.children, text] });
  }
}

/** Keeps the agent's numbers, since questions are answered by number. Only "1. 1. 1." counts up. */
function numberItems(nodes: readonly Nodes[], source: string): void {
  for (const list of nodes.filter((node) => node.type === "list")) {
    if (!list.ordered) continue;
    const written = list.children.map((item) => parseInt(writtenAs(item, source)));
    const counts = written.every((number) => number === written[0]);
    list.children.forEach((item: ListItem, at) => item.number = written[at]! + (counts ? at : 0));
  }
}

/** Puts angle brackets around each URL in a text. */
function withUrlsBracketed(text: string): string {
  // A URL may have non-ASCII letters at the start of a path segment, as in /wiki/東京.
  return text.replace(/https?:\/\/[!-;=?-~]+(?:(?<=[/=#])[\p{L}\p{N}]+[!-;=?-~]*)?/gu, (url) => {
    const end = url.search(/[*_~.,:;!?)]{0,8}$/);
    return `<${url.slice(0, end)}>${url.slice(end)}`;
  });
}

/** Ends bare links before Chinese or Japanese text, which has no space to end them. */
function withLinksEnded(root: Root, source: string): string {
  let ended = "";
  let done = 0;
  for (const { node } of walk(root)) {
    const written = node.type === "link" ? writtenAs(node, source) : "";
    if (!written.startsWith("http") || !CJK.test(written)) continue;
    ended += source.slice(done, node.position!.start.offset) + withUrlsBracketed(written);
    done = node.position!.end.offset!;
  }
  return ended + source.slice(done);
}

/** A line with a backslash that escapes nothing was not written with escapes in mind. */
function keepBackslashes(line: string): string {
  // That is a single backslash before a letter or a digit, or after a drive letter.
  if (!/(?<!\\)\\[\p{L}\p{N}]|\b[A-Za-z]:\\(?!\\)/u.test(line)) return line;
  return line.replace(ESCAPE, (_, marks = "") => `\\\\${marks.replace(/./g, "\\$&")}`);
}

/** The offsets of the part of a node that is not prose, such as code or a link's address. */
function verbatimRange(node: Nodes, source: string): [start: number, end: number][] {
  if (!node.position || !/^(code|inlineCode|html|link|image|definition)$/.test(node.type)) {
    return [];
  }
  const { start, end } = node.position;
  const label = node.type === "link" && source[start.offset!] === "[" ? node.children.at(-1) : null;
  return [[label?.position?.end.offset ?? start.offset!, end.offset!]];
}

/** Keeps the backslashes of Windows paths, which markdown reads as escapes before punctuation. */
function withBackslashesKept(root: Root, source: string): string {
  if (!source.includes("\\")) return source;
  const ranges = [...walk(root)].flatMap(({ node }) => verbatimRange(node, source))
    .sort(([a], [b]) => a - b);
  let kept = "";
  let done = 0;
  for (const [start, end] of [...ranges, [source.length, source.length] as const]) {
    if (start < done) continue;
    kept += source.slice(done, start).replace(/.+/g, keepBackslashes) + source.slice(start, end);
    done = end;
  }
  return kept;
}

function parse(source: string): Root {
  return fromMarkdown(source, { extensions: SYNTAX, mdastExtensions: [gfmFromMarkdown()] });
}

function asWritten(source: string): Parsed {
  const text: NodeOf<"html"> = { type: "html", value: source };
  return { root: { type: "root", children: [{ type: "paragraph", children: [text] }] }, source };
}

/** Parses GitHub-flavoured markdown, free of control characters. */
export function parseMarkdown(text: string): Parsed {
  const clean = stripControls(text).replace(/^\ufeff/, "");
  if (isCostly(clean)) return asWritten(clean);
  let source = clean;
  let root = parse(source);
  for (const correct of [withLinksEnded, withBackslashesKept]) {
    const corrected = correct(root, source);
    if (corrected !== source) [source, root] = [corrected, parse(corrected)];
  }
  const visited = [...walk(root)];
  if (visited.some(({ depth }) => depth > MAX_DEPTH)) return asWritten(clean);
  const nodes = visited.map(({ node }) => node);
  resolveReferences(nodes, source);
  breakCellLines(nodes);
  keepLiteralMarks(nodes, source);
  numberItems(nodes, source);
  return { root, source };
}
