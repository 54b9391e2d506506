// The links within one paragraph.

// deno-lint-ignore no-import-prefix -- mod.ts must load where our import map does not apply.
import { fromMarkdown } from "npm:mdast-util-from-markdown@2.1.0";
import { bareUrls } from "./urls.ts";

/** A link as the reply has it. */
export interface Link {
  url: string;
  /** Plain text, or `""` for a bare address. */
  label: string;
}

type Node = ReturnType<typeof fromMarkdown>["children"][number];

/** Addresses by the normalised name of their reference. */
export type Definitions = Map<string, string>;

const PLAIN_LINK = /(?<!!)\[([^[\]\\`<&]*)\]\(([^\s()<>\\`]+)\)/g;
const NEEDS_PARSER = /\]\(|<(?!https?:)[a-z!]|\\[_[\]()]|&#?\w+;/i;
// The line pass has settled the blocks already, and emphasis would cut an address in two.
const INLINE_ONLY = {
  disable: {
    null: ["attention", "blockQuote", "codeFenced", "codeIndented", "htmlFlow", "list"],
  },
};

/** The name by which a reference and its definition are matched. */
export function referenceName(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

function plainText(node: Node): string {
  if (node.type === "text" || node.type === "inlineCode") return node.value;
  if (node.type === "break") return " ";
  return "children" in node ? node.children.map(plainText).join("") : "";
}

function bareLinks(text: string): Link[] {
  return Array.from(bareUrls(text), ({ url }) => ({ url, label: "" }));
}

/**
 * The links of a paragraph that has only bare addresses and plain `[words](address)` links, or
 * `null` when it takes the parser, whose first call costs half a process start. `prose` is the
 * paragraph with its code spans blanked.
 */
export function plainLinks(paragraph: string, prose: string): Link[] | null {
  const groups: Link[][] = [];
  let from = 0;
  for (const { 0: whole, 1: label, 2: url, index } of prose.matchAll(PLAIN_LINK)) {
    const before = prose.slice(from, index);
    if (
      !paragraph.startsWith(whole, index) || /[[\\]/.test(before) || NEEDS_PARSER.test(before + url)
    ) return null;
    groups.push(bareLinks(before), [{ url: url!, label: label! }]);
    from = index + whole.length;
  }
  const rest = prose.slice(from);
  return NEEDS_PARSER.test(rest) ? null : [...groups, bareLinks(rest)].flat();
}

/** The links of a paragraph, given the definitions that it refers to. */
export function* parsedLinks(text: string, references: Definitions): Generator<Link> {
  const stubs = [...references.keys()].map((name) => `\n\n[${name}]: #`).join("");
  const root = fromMarkdown(text + stubs, { extensions: [INLINE_ONLY] });
  for (
    const node of root.children.flatMap((block) =>
      "children" in block ? block.children as Node[] : []
    )
  ) {
    if (node.type === "link") yield { url: node.url, label: plainText(node) };
    else if (node.type === "linkReference") {
      yield { url: references.get(referenceName(node.identifier)) ?? "", label: plainText(node) };
    } else if (node.type === "text" || (node.type === "html" && /^<a\s/i.test(node.value))) {
      yield* bareLinks(node.value);
    }
  }
}
