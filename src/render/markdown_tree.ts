// Markdown as elements, for the page, an HTML file and formatted copies.

import { type Direction, directionOf, directLines, withBreaks, wordsOf } from "./direction.ts";
import { parseMarkdown } from "./markdown.ts";
import { inlineText, isSafeUrl, type ListItem, type NodeOf, type Nodes } from "./markdown_nodes.ts";
import { type Grid, squareRows, tableMarkdown, toGrid } from "./table.ts";
import { el, type Tag, toDocumentHtml, type Tree } from "./tree.ts";

/** A table's element, which also carries its cells for copying. */
export interface TableTag extends Tag {
  grid: Grid;
}

/** What a block needs to know about its surroundings. */
interface Context {
  source: string;
  /** The direction of the parent block. */
  around: Direction;
}

const MARKS: Partial<Record<Nodes["type"], string>> = {
  emphasis: "em",
  strong: "strong",
  delete: "del",
  break: "br",
};

/**
 * Chinese and Japanese may wrap after any character, so a browser would squeeze a column down to
 * one. A cell up to this long stays on one line, and a longer one is given room.
 */
const SHORT_CELL = 12;

/** A link if the address is safe. Otherwise its label, with the address as a tooltip. */
function link(url: string, label: Tree[]): Tag {
  if (!isSafeUrl(url)) return el("span", label, { title: url });
  return el("a", label, { href: url, title: url, target: "_blank", rel: "noreferrer" });
}

function inline(node: Nodes): Tree[] {
  const content = "children" in node ? node.children.flatMap(inline) : [];
  switch (node.type) {
    case "text":
      return withBreaks(node.value);
    case "html":
      return [el("span", [node.value], { class: "raw" })];
    case "inlineCode":
      return [el("code", [node.value])];
    case "link":
      return [link(node.url, content)];
    case "image":
      return [link(node.url, [`Image: ${node.alt || "untitled"}`])];
    case "footnoteReference":
      return [el("sup", [`[${node.identifier}]`])];
    default: {
      const mark = MARKS[node.type];
      return mark ? [el(mark, content)] : content;
    }
  }
}

function proseOf(node: Nodes): string {
  const isLeaf = !("children" in node) || /^(paragraph|heading|tableCell)$/.test(node.type);
  return isLeaf ? wordsOf(inline(node)) : node.children.map(proseOf).join("\n");
}

/** A table takes the direction of its header row, because its body may list translations. */
function table(node: NodeOf<"table">, { source, around }: Context): TableTag {
  const dir = directionOf(proseOf(node.children[0]!), around);
  const cell = (content: NodeOf<"tableCell">, column: number, tag: string): Tag => {
    const text = inlineText(content);
    const align = node.align?.[column];
    const attrs = { class: text.length > SHORT_CELL ? "roomy" : "whole", ...align && { align } };
    return el(text ? tag : "td", directLines(inline(content), dir), attrs);
  };
  const [head, ...body] = squareRows(node).map((cells, row) =>
    el("tr", cells.map((content, column) => cell(content, column, row ? "td" : "th")))
  );
  const parts = [el("thead", [head!]), el("tbody", body)];
  return { ...el("table", parts, { dir }), grid: toGrid(node, source) };
}

function listItem({ checked, children, number }: ListItem, context: Context): Tag {
  const box = typeof checked === "boolean" ? [checked ? "☑ " : "☐ "] : [];
  const content = children.flatMap((child, at) =>
    at === 0 && child.type === "paragraph"
      ? directLines(inline(child), context.around)
      : block(child, context)
  );
  const attrs: Tag["attrs"] = box.length ? { class: "task" } : {};
  if (number !== undefined) attrs.value = String(number);
  return el("li", [...box, ...content], attrs);
}

function block(node: Nodes, context: Context): Tree[] {
  const dir = directionOf(proseOf(node), context.around);
  const inner = { ...context, around: dir };
  switch (node.type) {
    case "paragraph":
      return [el("p", directLines(inline(node), dir), { dir })];
    case "heading":
      return [el(`h${node.depth}`, directLines(inline(node), dir), { dir })];
    case "code":
      // It may scroll, so the keyboard must reach it.
      return [el("pre", [el("code", [node.value])], { dir: "ltr", tabindex: "0" })];
    case "blockquote":
      return [el("blockquote", blocks(node.children, inner), { dir })];
    case "list": {
      const start: Tag["attrs"] = node.ordered ? { start: String(node.start) } : {};
      const items = node.children.map((item) => listItem(item, inner));
      return [el(node.ordered ? "ol" : "ul", items, { dir, ...start })];
    }
    case "table":
      return [table(node, context)];
    case "thematicBreak":
      return [el("hr")];
    case "footnoteDefinition": {
      const mark = el("sup", [`[${node.identifier}]`]);
      return [el("div", [mark, ...blocks(node.children, inner)], { dir })];
    }
    default:
      return [];
  }
}

function blocks(nodes: readonly Nodes[], context: Context): Tree[] {
  return nodes.flatMap((node) => block(node, context));
}

/** Untrusted markdown as elements. Raw HTML stays text, and an image becomes a link to it. */
export function markdownTree(text: string, around?: Direction): Tree[] {
  const { root, source } = parseMarkdown(text);
  return blocks(root.children, { source, around: directionOf(proseOf(root), around) });
}

/** Like {@linkcode markdownTree}, but a single paragraph becomes a `span`. */
export function inlineTree(text: string, around?: Direction): Tree[] {
  const trees = markdownTree(text, around);
  const [only, ...others] = trees as Tag[];
  return only?.tag === "p" && !others.length ? [{ ...only, tag: "span" }] : trees;
}

/** A table as HTML for a document, with its bold and links. */
export function tableDocument(grid: Grid): string {
  return toDocumentHtml(markdownTree(tableMarkdown(grid)));
}
