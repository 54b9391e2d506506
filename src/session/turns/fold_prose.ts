import { isBlank, type Line, scanLines } from "../../card/lines.ts";

const MIN_BULLETS = 3;
const MIN_BULLET_CHARS = 300;
const MIN_PARAGRAPH_CHARS = 800;

const HEADING = /^ {0,3}#{1,6}[ \t]+\S/;
const UNDERLINE = /^ {0,3}(={3,}|-{3,})[ \t]*$/;
const BULLET = /^[ \t]*([-*+•]|\d{1,9}[.)])[ \t]+\S/;

/** A paragraph, or a list item with the lines it wraps onto. */
interface Run {
  bullet: boolean;
  chars: number;
}

function endsRun(line: Line): boolean {
  return line.code || isBlank(line) || UNDERLINE.test(line.clean);
}

/**
 * Whether text between tool calls is worth keeping in view: it has a heading, three bullets of 300
 * characters in all, or a paragraph of 800. Code counts for nothing.
 */
export function isRealProse(text: string): boolean {
  const runs: Run[] = [];
  let run: Run | null = null;
  for (const line of scanLines(text)) {
    const underlinesRun = run && !run.bullet && UNDERLINE.test(line.clean);
    if (!line.code && (HEADING.test(line.clean) || underlinesRun)) return true;
    const chars = line.clean.trim().length;
    const bullet = BULLET.test(line.clean);
    if (endsRun(line)) run = null;
    else if (run && !bullet) run.chars += 1 + chars;
    else runs.push(run = { bullet, chars });
  }
  const bullets = runs.filter(({ bullet }) => bullet);
  return runs.some(({ chars }) => chars >= MIN_PARAGRAPH_CHARS) ||
    bullets.length >= MIN_BULLETS &&
      bullets.reduce((sum, { chars }) => sum + chars, 0) >= MIN_BULLET_CHARS;
}
