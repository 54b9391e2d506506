import { isBreak } from "./blocks.ts";
import { dropLeadingEmoji } from "./inline.ts";
import { isBlank, isProse, type Line } from "./lines.ts";

export type SectionName = "latest" | "tldr" | "action" | "response" | "questions";

/** A heading, or a bold label that names a section. */
export interface Heading {
  level: number;
  /** Without its `#` signs. */
  text: string;
  form: "hashes" | "underlined" | "label";
  /** The section that it opens, if any. */
  section: SectionName | null;
  /** The section's text on the same line. */
  inline: string;
}

const BOLD_LABEL_LEVEL = 2;
const MAX_TITLE_CHARS = 40;
/** Each section's title, with the near misses that agents write. */
const TITLES: readonly (readonly [SectionName, RegExp])[] = [
  ["latest", /^latest(?: update| goal| request)?$/],
  ["tldr", /^tl[;:,/]? ?dr$/],
  ["action", /^(?:recommended |suggested )(?:next )?(?:action|step)s?$|^(?:next )?action$/],
  ["response", /^responses?$/],
  ["questions", /^(?:open |pending )?questions?(?: for you)?(?: ?\((?:\d+|s)\))?$/],
];

/** The directive's own spellings. Looking these up first avoids compiling the patterns. */
const USUAL_TITLES: ReadonlyMap<string, SectionName> = new Map([
  ["Latest", "latest"],
  ["TLDR", "tldr"],
  ["Recommended Action", "action"],
  ["Response", "response"],
  ["Questions", "questions"],
]);

function sectionNamed(title: string): SectionName | null {
  const usual = USUAL_TITLES.get(title.endsWith(":") ? title.slice(0, -1) : title);
  if (usual || title.length > MAX_TITLE_CHARS) return usual ?? null;
  const bare = dropLeadingEmoji(title.replace(/\*\*|__|^\d[.)] /g, "")).replace(/[:：]\s*$/, "");
  const words = bare.trim().replace(/\s+/g, " ").toLowerCase();
  return TITLES.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

function hashHeading(line: string): Heading | null {
  const hashes = /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line);
  if (!hashes) return null;
  const text = line.slice(hashes[0].length).trim().replace(/[ \t]#+$/, "").trimEnd();
  const heading = { level: hashes[1]!.length, text, form: "hashes" } as const;
  // Only a one-line section can have its text in the heading. "## Response: a draft" is no section.
  const shared = text.includes(": ")
    ? /^(latest|tl;?dr|recommended actions?): (.+)/i.exec(text)
    : null;
  return { ...heading, section: sectionNamed(shared?.[1] ?? text), inline: shared?.[2] ?? "" };
}

function boldLabel(line: string): Heading | null {
  const label = /^ {0,3}(\*\*|__)([^*_]{4,40})\1[ \t]*([:：]|(?<!:\*\* )[-–—](?= +\S))?/.exec(line);
  const section = label && sectionNamed(label[2]!);
  if (!section) return null;
  const inline = line.slice(label[0].length).trim();
  // "**Response** times fell" is a sentence that opens in bold.
  if (!label[3] && !/[:：]/.test(label[2]!) && /^[a-z,.]/.test(inline)) return null;
  return { level: BOLD_LABEL_LEVEL, text: label[2]!, form: "label", section, inline };
}

function underlinedHeading(lines: readonly Line[], index: number): Heading | null {
  const [above, below] = [lines[index - 1], lines[index + 1]];
  const underline = below && isProse(below) && /^ {0,3}(={3,}|-{3,})\s*$/.exec(below.clean)?.[1];
  const text = lines[index]!.clean.trim();
  if (!underline || !/^[^-*+[\d]/.test(text)) return null;
  const section = sectionNamed(text);
  // Agents put a `---` rule right under a sentence far more often than they underline one.
  const standsOut = (!above || isBlank(above)) && underline !== "---";
  if (!section && !standsOut) return null;
  return { level: underline[0] === "=" ? 1 : 2, text, form: "underlined", section, inline: "" };
}

/** The heading at a line, outside code and quotes. */
export function headingAt(lines: readonly Line[], index: number): Heading | null {
  const line = lines[index]!;
  if (line.clean === "" || !isProse(line)) return null;
  return hashHeading(line.clean) ?? boldLabel(line.clean) ?? underlinedHeading(lines, index);
}

/** Whether a line is a horizontal rule, outside code and quotes. */
export function isRule(line: Line): boolean {
  return isProse(line) && isBreak(line.clean.trim());
}
