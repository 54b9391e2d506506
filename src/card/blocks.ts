// Tracks enough of CommonMark's block structure to know which lines are code. A full parser takes
// more than linear time on long lists, and is too slow to load for each batch of a streamed reply.

/** Deeper lists and quotes are read as text, which bounds the work on each line. */
const MAX_DEPTH = 32;
const CODE_INDENT = 4;
const QUOTE = 0;

/** The markdown blocks that are open after a line. */
export interface Blocks {
  /** Outermost first: `QUOTE`, or the indent of a list item's content. */
  containers: number[];
  /** The run of backticks or tildes that opened the fence. */
  fence: string | null;
  paragraph: boolean;
  /** The innermost item has no content yet, so a blank line ends it. */
  emptyItem: boolean;
}

export function noBlocks(): Blocks {
  return { containers: [], fence: null, paragraph: false, emptyItem: false };
}

/** Whether a trimmed line is a thematic break. */
export function isBreak(text: string): boolean {
  return /^([-*_]) *\1 *\1/.test(text) && /^(?:[- ]+|[* ]+|[_ ]+)$/.test(text);
}

function expandTabs(text: string): string {
  let added = 0;
  return text.replace(/\t/g, (_, at: number) => {
    const width = CODE_INDENT - (at + added) % CODE_INDENT;
    added += width - 1;
    return " ".repeat(width);
  });
}

/** The number of leading spaces; infinite for a blank line. */
function indentOf(text: string): number {
  const at = text.search(/[^ ]/);
  return at < 0 ? Infinity : at;
}

function quoteWidth(text: string): number {
  return /^ {0,3}> ?/.exec(text)?.[0].length ?? 0;
}

function itemWidth(text: string, interrupting: boolean): number {
  const item = /^ {0,3}(?:[-+*]|(\d{1,9})[.)])(?= |$)/.exec(text);
  if (!item || isBreak(text.trimStart())) return 0;
  const gap = indentOf(text.slice(item[0].length));
  if (interrupting && (gap === Infinity || (item[1] ?? "1") !== "1")) return 0;
  return item[0].length + (gap > CODE_INDENT ? 1 : gap);
}

/** How many open containers a line continues, and the rest of the line inside them. */
function continueContainers(blocks: Blocks, line: string): { depth: number; rest: string } {
  let rest = line;
  let depth = 0;
  for (const container of blocks.containers) {
    const width = container === QUOTE ? quoteWidth(rest) : container;
    if (width === 0) break;
    if (container !== QUOTE) {
      const indent = indentOf(rest);
      const innermost = depth === blocks.containers.length - 1;
      if (indent < width || (indent === Infinity && innermost && blocks.emptyItem)) break;
    }
    rest = rest.slice(width);
    depth++;
  }
  return { depth, rest };
}

function closesFence(text: string, fence: string): boolean {
  return /^ {0,3}(`+|~+) *$/.exec(text)?.[1]?.startsWith(fence) ?? false;
}

function openingFence(text: string): string | null {
  const run = /^ {0,3}(`{3,}|~{3,})/.exec(text);
  if (!run || (run[1]![0] === "`" && text.includes("`", run[0].length))) return null;
  return run[1]!;
}

/** Updates `blocks` for one more line. Returns whether that line is code. */
export function advance(blocks: Blocks, line: string): boolean {
  let { depth, rest } = continueContainers(blocks, line.includes("\t") ? expandTabs(line) : line);
  const continued = depth === blocks.containers.length;
  if (blocks.fence && continued) {
    if (closesFence(rest, blocks.fence)) blocks.fence = null;
    return true;
  }
  const interrupting = blocks.paragraph && continued;
  const opened: number[] = [];
  while (depth + opened.length < MAX_DEPTH) {
    const quote = quoteWidth(rest);
    const width = quote || itemWidth(rest, interrupting && opened.length === 0);
    if (width === 0) break;
    opened.push(quote ? QUOTE : width);
    rest = rest.slice(width);
  }
  const indent = indentOf(rest);
  const blank = indent === Infinity;
  const inParagraph = blocks.paragraph && opened.length === 0;
  const indented = !blank && indent >= CODE_INDENT && !inParagraph;
  blocks.fence = openingFence(rest);
  const standsAlone = indent < CODE_INDENT &&
    (/^ *#{1,6}(?: |$)/.test(rest) || isBreak(rest.slice(indent)) ||
      (inParagraph && continued && /^ *(?:=+|-+) *$/.test(rest)));
  blocks.paragraph = !blank && !indented && !blocks.fence && !standsAlone;
  blocks.emptyItem = blank && (opened.at(-1) ?? QUOTE) !== QUOTE;
  // A paragraph's next line keeps its containers open even without their indent.
  const lazy = inParagraph && blocks.paragraph;
  if (!lazy && (!continued || opened.length > 0)) {
    blocks.containers.splice(depth, Infinity, ...opened);
  }
  return indented || blocks.fence !== null;
}
