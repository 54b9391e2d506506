// An outside model's links are kept only if the conversation holds them. Pure.

import { fromMarkdown } from "mdast-util-from-markdown";
import { isEligible } from "../card/secrets.ts";
import { bareUrls } from "../card/urls.ts";

type Node = ReturnType<typeof fromMarkdown>["children"][number];

const OTHER_LINK = /(?:\b(?!https?:|omniscio:)[a-z]{2,20}:\/\/|(?<![/\w.])www\.)[^\s<>`]*[\w/]/;
const EMAIL = /(?<![\w.+-])[\w.+-]*@(?:[\w-]+\.)+[a-z]{2,}/;
/** What a page or a terminal makes clickable besides web addresses with their scheme. */
const OTHER_ADDRESS = new RegExp(`${OTHER_LINK.source}|${EMAIL.source}`, "gi");
/** Emphasis is not parsed, because it would split an address in two. */
const PARSING = { extensions: [{ disable: { null: ["attention"] } }] };
const LEFT_OUT = "(link left out)";
const MAX_PASSES = 5;

/** The addresses in a text that may go on a card. */
export function addressesIn(text: string): Set<string> {
  const web = Array.from(bareUrls(text), ({ url }) => url).filter(isEligible);
  return new Set([...web, ...text.match(OTHER_ADDRESS) ?? []]);
}

function keepOwnAddresses(text: string, own: ReadonlySet<string>): string {
  for (const { url, index } of [...bareUrls(text)].reverse()) {
    if (!own.has(url)) text = text.slice(0, index) + LEFT_OUT + text.slice(index + url.length);
  }
  return text.replace(OTHER_ADDRESS, (address) => own.has(address) ? address : LEFT_OUT);
}

function span({ position }: Node): [number, number] {
  return [position!.start.offset!, position!.end.offset!];
}

/** A node's markdown without its outermost links that are not in `own`. */
function stripLinks(node: Node, markdown: string, own: ReadonlySet<string>): string {
  const [start, end] = span(node);
  const written = markdown.slice(start, end);
  if (node.type === "image" || node.type === "definition") return "";
  if (node.type === "html" && /\b(href|src)\s*=/i.test(written)) return "";
  if ("value" in node) {
    if (keepOwnAddresses(node.value, own) === node.value) return written;
    // Escapes can spell out an address that the written text does not show.
    const stripped = keepOwnAddresses(written, own);
    return stripped === written ? LEFT_OUT : stripped;
  }
  if (!("children" in node)) return written;
  const children: Node[] = node.children;
  if (node.type === "link" && !own.has(node.url)) {
    return children.map((child) => markdown.slice(...span(child))).join("");
  }
  return stripLinksIn(children, { markdown, own, start, end });
}

function stripLinksIn(
  nodes: readonly Node[],
  within: { markdown: string; own: ReadonlySet<string>; start: number; end: number },
): string {
  const { markdown, own, end } = within;
  let at = within.start;
  let stripped = "";
  for (const node of nodes) {
    stripped += markdown.slice(at, span(node)[0]) + stripLinks(node, markdown, own);
    at = span(node)[1];
  }
  return stripped + markdown.slice(at, end);
}

/** The markdown without images, and without any address but those in `own`. Labels stay. */
export function keepOwnLinks(markdown: string, own: ReadonlySet<string>): string {
  // What is left on either side of a cut could join into a new link.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { children } = fromMarkdown(markdown, PARSING);
    const stripped = stripLinksIn(children, { markdown, own, start: 0, end: markdown.length });
    if (stripped === markdown) return markdown.trim();
    markdown = stripped;
  }
  return LEFT_OUT;
}
