// The node types of parsed markdown, and their plain text.

import type { fromMarkdown } from "mdast-util-from-markdown";
import { stripControls } from "../card/controls.ts";

/** A whole parsed text. */
export type Root = ReturnType<typeof fromMarkdown>;

/** Any node of parsed markdown. */
export type Nodes = Root | Root["children"][number];

/** The node of one type. */
export type NodeOf<Type extends Nodes["type"]> = Extract<Nodes, { type: Type }>;

/** A list item. In an ordered list, `number` is the number that the agent wrote. */
export type ListItem = NodeOf<"listItem"> & { number?: number };

const SAFE_URL = /^(https?:\/\/|mailto:|omniscio:)/i;

/** Every node of a tree in source order, with its depth. */
export function* walk(root: Nodes): Generator<{ node: Nodes; depth: number }> {
  const stack = [{ node: root, depth: 0 }];
  for (let next; (next = stack.pop());) {
    yield next;
    const children = "children" in next.node ? next.node.children : [];
    for (const node of children.toReversed()) stack.push({ node, depth: next.depth + 1 });
  }
}

/** Whether an address may become a link. */
export function isSafeUrl(url: string): boolean {
  return SAFE_URL.test(url);
}

function textOf(node: Nodes, code: string): string {
  if (node.type === "break") return "\n";
  if (node.type === "inlineCode") return code + node.value + code;
  if (node.type === "image") return `[Image: ${node.alt || "untitled"}] (${node.url})`;
  if (node.type === "footnoteReference") return `[${node.label}]`;
  if ("value" in node) return node.value;
  const text = "children" in node ? node.children.map((child) => textOf(child, code)).join("") : "";
  if (node.type === "delete") return `~~${text}~~`;
  if (node.type !== "link") return text;
  const showsAddress = [node.url, node.url.replace(/^(https?:\/\/|mailto:)/, "")].includes(text);
  return showsAddress ? text : `${text} (${node.url})`;
}

/**
 * Inline markdown as plain text, with addresses spelled out and `code` around code spans. Control
 * characters are stripped again, because a character reference can produce one.
 */
export function inlineText(node: Nodes, code: string = ""): string {
  return stripControls(textOf(node, code));
}
