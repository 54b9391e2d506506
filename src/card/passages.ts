// Finds the passage around each link of a reply: its whole paragraph, list item or table row, with
// the lines that introduce it. A part of a paragraph could leave out a warning about the link.

import { blankCodeSpans, unbold } from "./inline.ts";
import { isBlank, type Line } from "./lines.ts";
import { definitionOf, definitionsIn, referenceInliner } from "./references.ts";
import { SCHEME, urlsIn } from "./urls.ts";

/** A paragraph with no more text than this beside its link needs its neighbours to explain it. */
const MAX_BARE_LINK_CHARS = 10;

const TOOL_ACTIVITY = /^\s*[▸←]/;
const BLOCK_MARK = /^(?:[-*+•]|#{1,6}|\d{1,9}[.)])\s+/;
const TABLE_DIVIDER = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const IMAGE = /!\[[^[\]]{0,200}\]\([^()]{0,500}\)|<img\s[^<>]{0,500}>/gi;
const LINK_LABEL = /\[[^[\]]{1,200}\](?=\()/g;

const TITLE_DEPTH = -2;
const PROSE_DEPTH = -1;

interface Paragraph {
  text: string;
  /** `TITLE_DEPTH`, `PROSE_DEPTH`, or the indent of a list item or table row. */
  depth: number;
  /** The nearest paragraph above it that is less deep. */
  parent?: Paragraph;
}

function cellsOf(row: string): string[] {
  return row.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll("\\|", "|").trim());
}

/** A table's row as prose, with each cell after its column's title: "Site: Shop; Link: …". */
function rowAsProse(row: string, titles: readonly string[]): string {
  return cellsOf(row).flatMap((cell, column) => {
    const title = titles[column];
    return cell ? [title ? `${title}: ${cell}` : cell] : [];
  }).join("; ");
}

function unquoted(line: Line | undefined): string {
  return line?.clean.replace(/^[\s>]+/, "").trimEnd() ?? "";
}

function depthOf(line: Line, mark: string | undefined): number {
  const text = unquoted(line);
  if (mark === undefined) return unbold(text) === text ? PROSE_DEPTH : TITLE_DEPTH;
  return mark.includes("#") ? TITLE_DEPTH : line.clean.search(/[^\s>]/);
}

/** A reply's prose, with each paragraph on one line. */
function paragraphsOf(lines: readonly Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let isOpen = false;
  let columns: string[] | null = null;

  function add(text: string, depth: number): void {
    let parent = paragraphs.at(-1);
    while (parent && parent.depth >= depth) parent = parent.parent;
    paragraphs.push({ text, depth, parent });
  }

  for (const [index, line] of lines.entries()) {
    const text = unquoted(line);
    const mark = BLOCK_MARK.exec(text)?.[0];
    if (line.code || isBlank(line) || TOOL_ACTIVITY.test(line.clean) || definitionOf(line)) {
      // "Run this:" introduces its code, and not the paragraph after the code.
      if (line.code && paragraphs.at(-1)?.text) add("", Infinity);
      [isOpen, columns] = [false, null];
    } else if (!columns && text.includes("|") && TABLE_DIVIDER.test(unquoted(lines[index + 1]))) {
      [isOpen, columns] = [false, cellsOf(text)];
      if (SCHEME.test(text)) add(rowAsProse(text, []), 0);
    } else if (text.includes("|") && (columns || text.startsWith("|"))) {
      if (!TABLE_DIVIDER.test(text)) add(rowAsProse(text, columns ?? []), 0);
      isOpen = false;
    } else if (isOpen && mark === undefined) paragraphs.at(-1)!.text += ` ${text}`;
    else {
      add(text.slice(mark?.length ?? 0), depthOf(line, mark));
      [isOpen, columns] = [!mark?.includes("#"), null];
    }
  }
  return paragraphs;
}

function isBareLink({ text }: Paragraph): boolean {
  return text.replace(/https?:\S+/g, "").trim().length <= MAX_BARE_LINK_CHARS;
}

function endsInColon({ text }: Paragraph): boolean {
  return /[:：][*_]{0,2}$/.test(text.slice(-3));
}

/** The text that introduces a paragraph, such as "Do not open these:". */
function leadInOf(paragraph: Paragraph, above: Paragraph | undefined): string {
  const lead = paragraph.depth < 0 ? above : paragraph.parent;
  if (!lead || paragraph.depth === TITLE_DEPTH) return "";
  if (endsInColon(lead)) return `${lead.text} `;
  const isParentItem = lead.depth >= 0 && lead === paragraph.parent;
  const explainsLink = isBareLink(paragraph) &&
    lead.depth <= (paragraph.depth < 0 ? PROSE_DEPTH : TITLE_DEPTH);
  if (!(isParentItem || explainsLink) || SCHEME.test(lead.text)) return "";
  return /[.!?。！？][*_]{0,2}$/.test(lead.text.slice(-3)) ? `${lead.text} ` : `${lead.text}: `;
}

/** The paragraph under a bare link, which may be all that says what the link does. */
function captionOf(paragraph: Paragraph, below: Paragraph | undefined): string {
  if (!below?.text || !isBareLink(paragraph)) return "";
  const follows = below.parent === paragraph ||
    (below.depth === PROSE_DEPTH && paragraph.depth === PROSE_DEPTH);
  return follows && !SCHEME.test(below.text) && !endsInColon(below) ? ` ${below.text}` : "";
}

/** The passage around each link of a reply, in order. Code, images and link labels hold no links. */
export function* passagesOf(reply: readonly Line[]): Generator<{ text: string; urls: string[] }> {
  const definitions = definitionsIn(reply);
  const inline = referenceInliner((name) => definitions.get(name));
  const paragraphs = paragraphsOf(reply);
  for (const [index, paragraph] of paragraphs.entries()) {
    if (definitions.size > 0) paragraph.text = inline(paragraph.text);
    if (!SCHEME.test(paragraph.text)) continue;
    const urls = urlsIn(
      blankCodeSpans(paragraph.text).replace(IMAGE, " ").replace(LINK_LABEL, "[]"),
    );
    if (urls.length === 0) continue;
    const leadIn = leadInOf(paragraph, paragraphs[index - 1]);
    yield { text: leadIn + paragraph.text + captionOf(paragraph, paragraphs[index + 1]), urls };
  }
}
