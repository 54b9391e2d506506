import type { SectionName } from "./headings.ts";
import type { Card, Warning } from "./types.ts";
import { countWords } from "./words.ts";

const MIN_LINE_WORDS = 6;
/** The longest that Latest or a TLDR should be. */
export const MAX_LINE_WORDS = 14;

const ONLY_WORDS = /^[A-Za-z][A-Za-z\d ,.;']*$/;
const MARKUP = /`|\*\*|~~|!\[|<\/?[a-z]+>|^(?:[-*+>]|#{1,6}|\d+[.)]) |\n/i;
const EMPHASIS = /(?:^|[\s(])(?:\*[^\s*][^*]*\*|_{1,2}[^\s_][^_]*_(?![a-z\d]))/i;
/** A Latest made of these words alone names no goal. */
const PROCEDURAL_WORDS = new Set(
  `the user you i we was were asked told said replied wanted requested me to please just continue
  continued continuing ok okay yes no go went on ahead proceed proceeded keep kept going carry
  carried resume resumed approve approved do it next thanks and with as from where left off work
  working task previous earlier last conversation session`.split(/\s+/),
);

/** A link counts as its label, and a bare URL as one word. */
function withoutLinks(text: string): string {
  if (!text.includes("/") && !text.includes("](")) return text;
  return text.replace(/(?<!!)\[([^[\]]*)\]\([^\s[\]]*\)/g, "$1")
    .replace(/<?(?:https?|omniscio):\/\/\S+/gi, "link");
}

function isOffLength(text: string): boolean {
  const words = countWords(withoutLinks(text), MAX_LINE_WORDS);
  return words < MIN_LINE_WORDS || words > MAX_LINE_WORDS;
}

function isProcedural(latest: string): boolean {
  const words = latest.toLowerCase().split(/[\s!-/:-@[-`“”‘’–—…]+/).filter(Boolean);
  return words.length > 0 && words.every((word) => PROCEDURAL_WORDS.has(word));
}

/** The flaws in the wording of a card, as the agent wrote it. */
export function findWarnings(card: Card, missing: readonly SectionName[]): Warning[] {
  const tldr = withoutLinks(card.tldr);
  const checks: [Warning, boolean][] = [
    ["latest-length", !missing.includes("latest") && isOffLength(card.latest)],
    ["tldr-length", isOffLength(card.tldr)],
    ["tldr-formatted", !ONLY_WORDS.test(tldr) && (MARKUP.test(tldr) || EMPHASIS.test(tldr))],
    ["latest-procedural", isProcedural(card.latest)],
    ["section-missing", missing.length > 0],
  ];
  return checks.filter(([, found]) => found).map(([warning]) => warning);
}
