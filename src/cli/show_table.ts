// `show --table`.

import { counted } from "../base/words.ts";
import { printPieces } from "../render/copy.ts";
import type { PrintOptions } from "../render/layout.ts";
import { tableDocument } from "../render/markdown_tree.ts";
import { findTables, isEmptyTable, tableHtml, tableMarkdown, tableTsv } from "../render/table.ts";
import type { SessionView } from "../session/types.ts";
import { UsageError } from "./command.ts";
import { print } from "./output.ts";

const RENDERERS = {
  markdown: tableMarkdown,
  document: tableDocument,
  html: tableHtml,
  tsv: tableTsv,
};

/** Prints one of the tables in some turns. They are numbered from 1. */
export function printTable(
  view: SessionView,
  number: number,
  options: PrintOptions & { format: string },
): void {
  // Default to the full reply, since cards rarely contain tables.
  const side = options.side ?? "original";
  const tables = view.turns
    .flatMap((turn) => printPieces(turn, { ...options, side, emojis: view.emojis }))
    .flatMap(findTables);
  const table = tables[number - 1];
  if (!table) {
    const found = `found ${counted(tables.length, "table")}`;
    throw new UsageError(`No table ${number}: ${found}. --all and --everything look further`);
  }
  if (isEmptyTable(table)) throw new UsageError(`Table ${number} is empty: nothing to print`);
  print(RENDERERS[options.format as keyof typeof RENDERERS](table));
}
