// The number, letter or bullet that opens a line, in any script.

/** What opens a line, and the words after it. */
export interface Label {
  kind: "number" | "letter" | "bullet" | "heading" | "none";
  /** A number or a letter as it is shown, such as `2`, `B` or `أ`. */
  key: string;
  /** A number's value. */
  value: number;
  text: string;
  /** The column at which the words begin. */
  margin: number;
}

const LEAD = /^[\s\u200e\u200f\u061c]*(?:([-*+•])\s+|(#{1,6})\s+)?/;
const OPENING = /^(\*\*|__)?(?:(?:question|option) |[q#](?=\d))?[(（[]?/i;
/** A key, and any bold that closes before or after its sign. */
const KEYS = [
  // A full stop needs a space after it, unless the script has no spaces.
  /^([^\s.):*_．）：、]{1,6})(\*\*)?(?:[.):](?=[\s*_]|$|[^ -~])|[．）：、])(\*\*|__)?\s*/,
  /^(\d{1,3}|[A-Z])(\*\*)?(?:\](?=[ *])| [-–—](?= \D)|(?<=\*) |(?<=\d)\.(?=[A-Z]))(\*\*)?\s*/,
  /^([①-⑳]|\d(?=\ufe0f?\u20e3))\ufe0f?\u20e3?\s*/,
];
const AFTER_A_PREFIX = /^(\d{1,3})\s+/;

/** The zero of each script's ten digits. */
// deno-fmt-ignore
const ZEROS = [
  0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
  0xf20, 0x1040, 0x17e0,
];
const HAN_NUMERALS = "一二三四五六七八九十";
/** One letter of an alphabet or a syllabary. Arabic may draw it out with a tatweel. */
const LETTER = /^[A-Za-z\u0370-\u1dff\u3041-\u30ff\uac00-\ud7a3甲乙丙丁戊]\u0640?$/;

function digitValue(digit: string): number {
  const code = digit.charCodeAt(0);
  return code - (ZEROS.find((zero) => code >= zero && code <= zero + 9) ?? NaN);
}

function numberValue(key: string): number {
  if (key.length === 1 && HAN_NUMERALS.includes(key)) return HAN_NUMERALS.indexOf(key) + 1;
  return [...key].reduce((value, digit) => value * 10 + digitValue(digit), 0);
}

function keyedLabel(line: string, from: number): Label | null {
  const opening = OPENING.exec(line.slice(from))!;
  const rest = line.slice(from + opening[0].length);
  // "Q3" and "#3" need no sign after them.
  const patterns = /[a-z#] ?$/i.test(opening[0]) ? [...KEYS, AFTER_A_PREFIX] : KEYS;
  const match = patterns.find((pattern) => pattern.test(rest))?.exec(rest);
  if (!match) return null;
  const written = /^[ -~]+$/.test(match[1]!) ? match[1]! : match[1]!.normalize("NFKC");
  const value = numberValue(written);
  if (Number.isNaN(value) && !LETTER.test(written)) return null;
  // Bold that opens before the label may close only after the words.
  const bold = match[2] || match[3] ? "" : opening[1] ?? "";
  return {
    kind: Number.isNaN(value) ? "letter" : "number",
    key: written <= "z" ? written.toUpperCase() : written,
    value,
    text: bold + rest.slice(match[0].length),
    margin: line.length - rest.length + match[0].length,
  };
}

/** Reads what opens a line. */
export function labelOf(line: string): Label {
  const [lead, bullet, hashes] = LEAD.exec(line)!;
  const kind = bullet ? "bullet" : hashes ? "heading" : "none";
  return keyedLabel(line, lead.length) ??
    { kind, key: "", value: NaN, text: line.slice(lead.length), margin: lead.length };
}
