// Width, wrapping and colour for a terminal.

const DEFAULT_WIDTH = 80;
const WIDTHS = { min: 30, max: 100 };

/** Latin, Greek and Cyrillic letters, and common punctuation. */
const ONE_COLUMN_EACH = /^[ -~\u00a0-\u02ff\u0370-\u0482\u2010-\u2027]*$/;

const CODES = { bold: "1", dim: "2", red: "1;31", green: "32", yellow: "1;33", cyan: "36" };

/** The width and colour support of the output. */
export interface Screen {
  width: number;
  colour: boolean;
  /** How many columns a text takes. Default: its length. */
  columns?: (text: string) => number;
}

/** The terminal, at a width that is comfortable to read. */
export function plainScreen(colour: boolean): Screen {
  const width = (Deno.stdout.isTerminal() && Deno.consoleSize().columns) || DEFAULT_WIDTH;
  return { width: Math.min(Math.max(width, WIDTHS.min), WIDTHS.max), colour };
}

/** Calls `draw`, and again with `string-width` if a line needs it. That library loads slowly. */
export async function layOut(screen: Screen, draw: (screen: Screen) => string): Promise<string> {
  let isPlain = true;
  const guess = (text: string): number => {
    isPlain &&= ONE_COLUMN_EACH.test(text);
    return text.length;
  };
  const drawn = draw({ ...screen, columns: guess });
  return isPlain ? drawn : draw({ ...screen, columns: (await import("string-width")).default });
}

/** A text in a style, if the screen has colour. Paint after wrapping: codes have no width. */
export function paint(text: string, style: keyof typeof CODES, { colour }: Screen): string {
  return colour && text ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

/** A line may break at a space, and before any letter of Chinese or Japanese that follows one. */
const BREAKS =
  /(?= )|(?<=[\u3001-\u9fff\uff01-\uff1f])(?<![「『（【])(?=[\u3041-\u30fa\u4e00-\u9fff])/;

function wrapLine(line: string, { width, columns = (text) => text.length }: Screen): string[] {
  // A line that fits with every uncommon character counted as wide needs no measuring.
  if (line.length + (line.match(/[^ -~]/g)?.length ?? 0) <= width) return [line];
  const lines = [""];
  let used = 0;
  for (const piece of line.split(BREAKS)) {
    const size = columns(piece);
    if (used && used + size > width) {
      lines.push(piece.trimStart());
      used = columns(piece.trimStart());
    } else {
      lines[lines.length - 1] += piece;
      used += size;
    }
  }
  return lines;
}

/** Wraps a text to the screen. A longer word stays whole, so that a link can still be clicked. */
export function wrap(text: string, screen: Screen): string {
  return text.split("\n").flatMap((line) => wrapLine(line, screen)).join("\n");
}

/** Puts `first` before a text's first line and lines the others up under it. */
export function hang(first: string, text: string): string {
  if (!text.includes("\n")) return first + text;
  return first + text.replace(/\n(?!\n)/g, `\n${" ".repeat(first.length)}`);
}

/** Wraps a text to the screen after a prefix, such as a bullet or an indent. */
export function item(lead: string, text: string, screen: Screen): string {
  return hang(lead, wrap(text, { ...screen, width: screen.width - lead.length }));
}
