// An element tree that the page turns into components and `toHtml` into a string. Text is always a
// leaf, so it cannot become markup.

import { stripControls } from "../card/controls.ts";

/** An element, whose tag and attribute names are ours and never a reply's. */
export interface Tag {
  tag: string;
  attrs: Record<string, string>;
  children: Tree[];
}

/** An element or a text. */
export type Tree = Tag | string;

const VOID_TAGS = new Set(["br", "hr", "meta"]);

export function el(tag: string, children: Tree[] = [], attrs: Tag["attrs"] = {}): Tag {
  return { tag, attrs, children };
}

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escape(text: string): string {
  return stripControls(text).replace(/[&<>"]/g, (char) => ESCAPES[char]!);
}

/** A tree as HTML. */
export function toHtml(tree: Tree): string {
  if (typeof tree === "string") return escape(tree);
  const attrs = Object.entries(tree.attrs).map(([name, value]) => ` ${name}="${escape(value)}"`);
  const open = `<${tree.tag}${attrs.join("")}>`;
  if (VOID_TAGS.has(tree.tag)) return open;
  return `${open}${tree.children.map(toHtml).join("")}</${tree.tag}>`;
}

/** Trees as HTML for pasting into a document. Tables get borders, since our styles are absent. */
export function toDocumentHtml(trees: readonly Tree[]): string {
  const ruled = '<table border="1" cellpadding="4" cellspacing="0"';
  return trees.map(toHtml).join("\n").replaceAll("<table", ruled);
}
