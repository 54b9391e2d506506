import { parseMarkdown } from "./markdown.ts";
import { inlineText, type ListItem, type NodeOf, type Nodes } from "./markdown_nodes.ts";
import { squareRows } from "./table.ts";
import { hang, item, paint, type Screen, wrap } from "./terminal.ts";

const MIN_WIDTH = 20;
const GUTTER = "  ";
/** Most lines of a card have no markdown in them, and need no parser. */
const PLAIN_SENTENCE = /^[a-z][a-z\d ,;'-]*[a-z\d.?]$/i;

function narrowed(screen: Screen, by: number): Screen {
  return { ...screen, width: Math.max(MIN_WIDTH, screen.width - by) };
}

function list(node: NodeOf<"list">, screen: Screen): string {
  return node.children.map(({ checked, children, number }: ListItem) => {
    const box = typeof checked === "boolean" ? (checked ? "[x] " : "[ ] ") : "";
    const lead = (node.ordered ? `${number}. ` : "• ") + box;
    const parts = children.map((child) => block(child, narrowed(screen, lead.length)));
    return hang(lead, parts.join("\n"));
  }).join("\n");
}

/** Columns where they fit; otherwise each row as a list of its cells under their headings. */
function table(node: NodeOf<"table">, screen: Screen): string {
  const rows = squareRows(node).map((cells) =>
    cells.map((cell) => inlineText(cell).replace(/\s+/g, " "))
  );
  const [head = [], ...body] = rows;
  const { columns = (text) => text.length } = screen;
  const widths = head.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, columns(row[at]!)), 1)
  );
  const total = widths.reduce((sum, width) => sum + width + GUTTER.length, -GUTTER.length);
  if (total > screen.width && body.length) {
    const cell = (text: string, at: number): string =>
      item(at ? "  " : "• ", head[at] ? `${head[at]}: ${text}` : text, screen);
    return body.map((row) => row.map(cell).join("\n")).join("\n");
  }
  const line = (row: string[]): string =>
    row.map((text, at) => {
      const padding = " ".repeat(widths[at]! - columns(text));
      return node.align?.[at] === "right" ? padding + text : text + padding;
    }).join(GUTTER).trimEnd();
  const rule = line(widths.map((width) => "─".repeat(width)));
  return [paint(line(head), "bold", screen), paint(rule, "dim", screen), ...body.map(line)]
    .join("\n");
}

function blocks(nodes: Nodes[], screen: Screen): string {
  return nodes.map((node) => block(node, screen)).filter(Boolean).join("\n\n");
}

function block(node: Nodes, screen: Screen): string {
  switch (node.type) {
    case "heading":
      return paint(wrap(inlineText(node, "`"), screen), "bold", screen);
    case "code":
      return hang("    ", node.value);
    case "blockquote":
      return blocks(node.children, narrowed(screen, 2)).replace(/^/gm, "│ ");
    case "list":
      return list(node, screen);
    case "table":
      return table(node, screen);
    case "thematicBreak":
      return "───";
    case "footnoteDefinition":
      return `[${node.identifier}] ${blocks(node.children, screen)}`;
    default:
      return wrap(inlineText(node, "`"), screen);
  }
}

/** Untrusted markdown as text for a terminal. Code is never wrapped. */
export function markdownText(markdown: string, screen: Screen): string {
  if (PLAIN_SENTENCE.test(markdown)) return wrap(markdown, screen);
  return blocks(parseMarkdown(markdown).root.children, screen);
}
