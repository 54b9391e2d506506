// The one markdown parse that the terminal, HTML and table output all start from.

import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmStrikethroughCjkFriendly } from "micromark-extension-cjk-friendly-gfm-strikethrough";
import { gfm } from "micromark-extension-gfm";
import { stripControls } from "../card/controls.ts";
import { isCostly } from "./cost.ts";

type Root = ReturnType<typeof fromMarkdown>;

/** Any node of parsed markdown. */
export type Nodes = Root | Root["children"][number];

/** The node of one type. */
export type NodeOf<Type extends Nodes["type"]> = Extract<Nodes, { type: Type }>;

/** The renderers recurse, so anything nested deeper is shown as it was written. */
const MAX_DEPTH = 60;

const SAFE_URL = /^(https?:\/\/|mailto:|omniscio:)/i;

const SYNTAX = [
  // Agents write "~5 to ~10" far more often than they strike text out with one tilde.
  gfm({ singleTilde: false }),
  cjkFriendlyExtension(),
  gfmStrikethroughCjkFriendly({ singleTilde: false }),
  // A tag is only ever shown as text, so one that starts a line must not swallow what follows.
  { disable: { null: ["htmlFlow"] } },
];

/** Parsed markdown. References are plain links and images, and an `html` node is literal text. */
export interface Parsed {
  root: Root;
  /** What the nodes' offsets point into. */
  source: string;
}

/** Every node of a tree in source order, with its depth. */
export function* walk(root: Nodes): Generator<{ node: Nodes; depth: number }> {
  const stack = [{ node: root, depth: 0 }];
  for (let next; (next = stack.pop());) {
    yield next;
    const children = "children" in next.node ? next.node.children : [];
    for (const node of children.toReversed()) stack.push({ node, depth: next.depth + 1 });
  }
}

/** A definition that nothing refers to is the agent's words, as in "[note]: later". */
function resolveReferences(nodes: readonly Nodes[], source: string): void {
  const definitions = nodes.filter((node) => node.type === "definition");
  const byName = new Map(definitions.toReversed().map((node) => [node.identifier, node]));
  const unused = new Set(definitions);
  for (const node of nodes) {
    if (node.type !== "linkReference" && node.type !== "imageReference") continue;
    const definition = byName.get(node.identifier)!;
    unused.delete(definition);
    const type = node.type === "linkReference" ? "link" : "image";
    Object.assign(node, { type, url: definition?.url ?? "" });
  }
  for (const node of unused) {
    const value = source.slice(node.position!.start.offset, node.position!.end.offset);
    Object.assign(node, { type: "paragraph", children: [{ type: "text", value }] });
  }
}

/** A cell has no other way to break a line than `<br>` between two texts. Elsewhere it is a word. */
function breakCellLines(nodes: readonly Nodes[]): void {
  for (const cell of nodes.filter((node) => node.type === "tableCell")) {
    const edges: unknown[] = [cell.children[0], cell.children.at(-1)];
    for (const { node } of walk(cell)) {
      const isBreak = node.type === "html" && /^<br\s*\/?>$/i.test(node.value);
      if (isBreak && !edges.includes(node)) Object.assign(node, { type: "break" });
    }
  }
}

/** Parses GitHub-flavoured markdown, free of control characters. */
export function parseMarkdown(text: string): Parsed {
  const source = stripControls(text).replace(/^\ufeff/, "");
  const asWritten: Root = {
    type: "root",
    children: [{ type: "paragraph", children: [{ type: "html", value: source }] }],
  };
  if (isCostly(source)) return { root: asWritten, source };
  const root = fromMarkdown(source, { extensions: SYNTAX, mdastExtensions: [gfmFromMarkdown()] });
  const visited = [...walk(root)];
  if (visited.some(({ depth }) => depth > MAX_DEPTH)) return { root: asWritten, source };
  const nodes = visited.map(({ node }) => node);
  resolveReferences(nodes, source);
  breakCellLines(nodes);
  return { root, source };
}

/** Whether an address may become a link. */
export function isSafeUrl(url: string): boolean {
  return SAFE_URL.test(url);
}

function spell(node: Nodes, code: string): string {
  if (node.type === "break") return "\n";
  if (node.type === "inlineCode") return code + node.value + code;
  if (node.type === "image") return `[Image: ${node.alt || "untitled"}] (${node.url})`;
  if (node.type === "footnoteReference") return `[${node.label}]`;
  if ("value" in node) return node.value;
  const text = "children" in node ? node.children.map((child) => spell(child, code)).join("") : "";
  if (node.type === "delete") return `~~${text}~~`;
  if (node.type !== "link") return text;
  const showsAddress = [node.url, node.url.replace(/^(https?:\/\/|mailto:)/, "")].includes(text);
  return showsAddress ? text : `${text} (${node.url})`;
}

/**
 * The words of some inline markdown, with addresses spelled out and `code` around code. Controls
 * are stripped again, since a character reference can spell one.
 */
export function inlineText(node: Nodes, code: string = ""): string {
  return stripControls(spell(node, code));
}
