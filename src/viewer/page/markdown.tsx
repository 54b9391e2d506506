// Renders the agent's and the user's text as elements and text nodes, never as an HTML string. Each
// component sets its own text direction, so do not wrap them in `dir="auto"`.

import { type ComponentChild, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { stripControls } from "../../card/controls.ts";
import { type Direction, textTree } from "../../render/direction.ts";
import { inlineTree, markdownTree, type TableTag } from "../../render/markdown_tree.ts";
import { isEmptyTable, tableHtml, tableMarkdown, tableTsv } from "../../render/table.ts";
import { toDocumentHtml, type Tree } from "../../render/tree.ts";
import { type ClipboardContent, type CopyChoice, CopyMenu } from "./copy.tsx";

function tableChoices(table: TableTag): CopyChoice[] {
  const { grid } = table;
  const clips: Record<string, () => ClipboardContent> = {
    "For a document": () => ({ text: tableMarkdown(grid), html: toDocumentHtml([table]) }),
    "For a spreadsheet": () => ({ text: tableTsv(grid), html: tableHtml(grid) }),
    "As markdown": () => ({ text: tableMarkdown(grid) }),
  };
  return Object.entries(clips).map(([label, clip]) => ({
    label,
    what: "table",
    clip: () => isEmptyTable(grid) ? null : clip(),
  }));
}

function toNode(tree: Tree): ComponentChild {
  if (typeof tree === "string") return stripControls(tree);
  const { tag, attrs } = tree;
  const children = tree.children.map(toNode);
  // A reply's headings sit under the page's own, whatever level the agent gave them.
  if (/^h\d$/.test(tag)) return h("h3", { ...attrs, class: tag }, ...children);
  const node = h(tag, attrs, ...children);
  if (tag !== "table") return node;
  return (
    <div class="table">
      <div
        class="scrolls"
        dir={attrs.dir as Direction}
        tabIndex={0}
        role="group"
        aria-label="Table"
      >
        {node}
      </div>
      <CopyMenu label="Copy table" choices={tableChoices(tree as TableTag)} />
    </div>
  );
}

interface Props {
  text: string;
  /** The direction of the surrounding text, such as an option's question. */
  around?: Direction;
}

/** Untrusted markdown. */
export function Markdown({ text, around }: Props): VNode {
  const nodes = useMemo(() => markdownTree(text, around).map(toNode), [text, around]);
  return <div class="prose">{nodes}</div>;
}

/** Untrusted markdown inside a line. Text with several blocks is still rendered as blocks. */
export function Inline({ text, around }: Props): VNode {
  const nodes = useMemo(() => inlineTree(text, around).map(toNode), [text, around]);
  return <span class="prose">{nodes}</span>;
}

/** Text that is not markdown, such as a prompt or a title, in an element of its own. */
export function Text(
  { text, as = "span", class: name }: { text: string; as?: string; class?: string },
): VNode {
  return useMemo(
    () => toNode(textTree(as, text, name ? { class: name } : {})) as VNode,
    [text, as, name],
  );
}
