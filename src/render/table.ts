// A reply's tables, for pasting elsewhere. One grid feeds markdown, HTML and tab-separated text.

import { parseMarkdown } from "./markdown.ts";
import { inlineText, type NodeOf, walk } from "./markdown_nodes.ts";
import { el, toHtml } from "./tree.ts";

/** A table whose rows are all as long as its longest. The first row is the head. */
export interface Grid {
  rows: { text: string; markdown: string }[][];
  align: ("left" | "center" | "right" | null)[];
}

const RULES = { left: ":---", center: ":---:", right: "---:", none: "---" };

/** A table's rows, padded to the longest. Cells beyond the header's last column are kept. */
export function squareRows({ children }: NodeOf<"table">): NodeOf<"tableCell">[][] {
  const width = children.reduce((most, row) => Math.max(most, row.children.length), 0);
  const empty: NodeOf<"tableCell"> = { type: "tableCell", children: [] };
  return children.map((row) => Array.from({ length: width }, (_, at) => row.children[at] ?? empty));
}

/** A cell's own source, with raw HTML escaped so that it stays text wherever it is pasted. */
function cellMarkdown(cell: NodeOf<"tableCell">, source: string): string {
  let at = cell.children[0]?.position?.start.offset;
  const end = cell.children.at(-1)?.position?.end.offset;
  if (at === undefined || end === undefined) return inlineText(cell).replace(/[\\|<[]/g, "\\$&");
  let markdown = "";
  for (const { node } of walk(cell)) {
    if (node.type !== "html") continue;
    markdown += `${source.slice(at, node.position!.start.offset)}\\`;
    at = node.position!.start.offset!;
  }
  return markdown + source.slice(at, end);
}

/** The cells of a parsed table. */
export function toGrid(table: NodeOf<"table">, source: string): Grid {
  const rows = squareRows(table).map((cells) =>
    cells.map((cell) => ({ text: inlineText(cell), markdown: cellMarkdown(cell, source) }))
  );
  return { rows, align: rows[0]!.map((_, column) => table.align?.[column] ?? null) };
}

/** Every table in some markdown, in order. */
export function findTables(markdown: string): Grid[] {
  const { root, source } = parseMarkdown(markdown);
  return [...walk(root)].flatMap(({ node }) => node.type === "table" ? [toGrid(node, source)] : []);
}

/** Whether a table has nothing to copy. */
export function isEmptyTable({ rows }: Grid): boolean {
  return rows.every((row) => row.every(({ text }) => !text.trim()));
}

/** A table as GitHub-flavoured markdown. */
export function tableMarkdown({ rows, align }: Grid): string {
  const rule = align.map((side) => RULES[side ?? "none"]);
  const [head = [], ...body] = rows.map((row) => row.map(({ markdown }) => markdown));
  return [head, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Stops a spreadsheet from running a cell as a formula. A signed number or a dash is harmless. */
function spreadsheetText(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const harmless = /^([-+][$€£]?\d[\d,.]*%?|-+)$/.test(line);
  return /^[\p{Cf}\s]*[-+=@＝＋－＠]/u.test(line) && !harmless ? `'${line}` : line;
}

/** A table as HTML for a spreadsheet: every cell is escaped text. */
export function tableHtml({ rows }: Grid): string {
  const [head, ...body] = rows.map((row, at) =>
    el("tr", row.map(({ text }) => el(at ? "td" : "th", [spreadsheetText(text)])))
  );
  return toHtml(el("table", [el("thead", [head!]), el("tbody", body)]));
}

/** A table as tab-separated text. */
export function tableTsv({ rows }: Grid): string {
  // A spreadsheet treats an opening quote as the start of a quoted field.
  const quoted = (text: string): string =>
    text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
  return rows.map((row) => row.map(({ text }) => quoted(spreadsheetText(text))).join("\t"))
    .join("\n");
}
