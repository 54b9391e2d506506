// Reads the number, letter or bullet that opens a line, in any script.

import { EMOJI } from "./inline.ts";

/** A line's number, letter or bullet, and the text after it. */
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
/** An emoji, checkbox or tag before a key. It moves to the start of the text. */
const ORNAMENT = new RegExp(`^(?:[${EMOJI}]{1,8}|\\[[ x]\\]|\\(recommended\\)) ?`, "iu");
/** A tag between a key and its punctuation: "A (recommended): Yes". */
const EARLY_TAG = /^(\W{0,2}(?:option )?\w)( \(recommended\))(\*{0,2}[.:)]\*{0,2})/i;
const OPENING = /^(\*\*?|__?)?(?:(?:question|option) |[q#](?=\d))?[(（[]?/i;
/** A key, and any bold that closes before or after its punctuation. */
const KEYS = [
  // A full stop needs a space after it, unless the script has no spaces.
  /^([^\s.):*_\\．）：、]{1,6})(\*\*?)?(?:\\?[.):](?=[\s*_]|$|[^ -~])|[．）：、])(\*\*?|__?)?\s*/,
  /^(\d{1,3}|[A-Z])(\*\*)?(?:\](?=[ *])| [-–—](?= \D)|(?<=\*) |(?<=\d)\.(?=[A-Z]))(\*\*)?\s*/,
  /^([①-⑳]|\d(?=\ufe0f?\u20e3))\ufe0f?\u20e3?\s*/,
];
const AFTER_A_PREFIX = /^(\d{1,3})\s+/;
/** A number with its punctuation, after at most one word in any language: "Pregunta 3:", "问题3：". */
const AFTER_A_WORD = /^(?:[^\s\d]{1,14} ?)?(\d{1,3})\*{0,2} ?[.):/．）：、](?!\d)/;

/** The zero of each script's ten digits. */
// deno-fmt-ignore
const ZEROS = [
  0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
  0xf20, 0x1040, 0x17e0,
];
const HAN_DIGITS = "一二三四五六七八九";
const ROMAN = /^(?:i{2,3}|iv|vi{1,3}|ix)$/i;
/** One letter of an alphabet or a syllabary. Arabic may draw it out with a tatweel. */
const LETTER = /^[A-Za-z\u0370-\u1dff\u3041-\u30ff\uac00-\ud7a3甲乙丙丁戊]\u0640?$/;

function digitValue(digit: string): number {
  const code = digit.charCodeAt(0);
  return code - (ZEROS.find((zero) => code >= zero && code <= zero + 9) ?? NaN);
}

function numberValue(key: string): number {
  const han = /^(十)?([一二三四五六七八九])?$/.exec(key);
  if (han) return (han[1] ? 10 : 0) + (han[2] ? HAN_DIGITS.indexOf(han[2]) + 1 : 0);
  return [...key].reduce((value, digit) => value * 10 + digitValue(digit), 0);
}

function keyedLabel(line: string, from: number): Label | null {
  const written = line.slice(from);
  // Most lines open with a letter, which avoids compiling the pattern.
  const ornament = /^[\w*]/.test(written) ? "" : ORNAMENT.exec(written)?.[0] ?? "";
  const bare = written.slice(ornament.length).replace(EARLY_TAG, "$1$3$2");
  const opening = OPENING.exec(bare)!;
  const rest = bare.slice(opening[0].length);
  // "Q3" and "#3" need no punctuation after them.
  const patterns = /[a-z#] ?$/i.test(opening[0]) ? [...KEYS, AFTER_A_PREFIX] : KEYS;
  const match = patterns.find((pattern) => pattern.test(rest))?.exec(rest);
  if (!match) return null;
  const key = /^[ -~]+$/.test(match[1]!) ? match[1]! : match[1]!.normalize("NFKC");
  const value = numberValue(key);
  if (Number.isNaN(value) && !LETTER.test(key) && !ROMAN.test(key)) return null;
  // Bold that opens before the label may close only after the words.
  const bold = match[2] || match[3] ? "" : opening[1] ?? "";
  return {
    kind: Number.isNaN(value) ? "letter" : "number",
    key: key <= "z" ? key.toUpperCase() : key,
    value,
    text: ornament + bold + rest.slice(match[0].length),
    margin: line.length - rest.length + match[0].length,
  };
}

/** A question's number in a form that `labelOf` does not read, such as "Pregunta 3:". */
export function numberWithin(text: string): number | null {
  const digits = AFTER_A_WORD.exec(text)?.[1];
  return digits ? Number(digits) : null;
}

export function labelOf(line: string): Label {
  const [lead, bullet, hashes] = LEAD.exec(line)!;
  const kind = bullet ? "bullet" : hashes ? "heading" : "none";
  return keyedLabel(line, lead.length) ??
    { kind, key: "", value: NaN, text: line.slice(lead.length), margin: lead.length };
}
