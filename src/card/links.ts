// Carries a reply's links to its card, each in the words that the agent put around it.

import { formatCard } from "./format.ts";
import { blankCodeSpans } from "./inline.ts";
import { isBlank, type Line, scanLines } from "./lines.ts";
import { holdsCredential, isEligible } from "./secrets.ts";
import type { Context } from "./touches.ts";
import type { Card } from "./types.ts";
import { bareUrls, SCHEME, UNSPACED } from "./urls.ts";

const MAX_LINKS = 3;
/** A longer passage is left in the reply: cutting it could change what it says. */
const MAX_PASSAGE_CHARS = 600;
/** A sentence this short after a link is most likely about it: "Do not open it." */
const MAX_FOLLOWER_CHARS = 80;

const TOOL_ACTIVITY = /^\s*[▸←]/;
const BLOCK_MARK = /^\s*(?:(?:[-*+•]|#{1,6}|\d{1,9}[.)])\s+|(?=\|))/;
const DEFINITION = /^ {0,3}\[([^[\]^]{1,200})\]:\s*(?:<([^<>]*)>|(\S+))(?:\s+["'(].*)?$/;
const REFERENCE = /\[([^[\]]{1,200})\](?:\[([^[\]]{0,200})\])?(?!\()/g;
const IMAGE = /!\[[^[\]]{0,200}\]\([^()]{0,500}\)|<img\s[^<>]{0,500}>/gi;
const LINK_LABEL = /\[[^[\]]{1,200}\](?=\()/g;
const SENTENCE_END = /[.!?؟][*_)"”]{0,3}\s+(?![a-z\s])|[。！？]/g;

interface Paragraph {
  text: string;
  /** The line that introduces it, or the list that it is in: "Do not open these:". */
  leadIn: string;
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** A reply's prose, with each reference turned into a link that can stand alone. */
function paragraphsOf(lines: readonly Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const targets = new Map<string, string>();
  let isOpen = false;
  for (const line of lines) {
    const isSkipped = line.code || isBlank(line) || TOOL_ACTIVITY.test(line.clean);
    const text = line.clean.replace(/^[\s>]+/, "").trimEnd();
    const definition = isSkipped || !text.startsWith("[") ? null : DEFINITION.exec(text);
    const mark = BLOCK_MARK.exec(text)?.[0];
    const above = paragraphs.at(-1);
    if (definition) targets.set(definition[1]!.toLowerCase(), definition[2] ?? definition[3]!);
    else if (isSkipped) isOpen = false;
    else if (isOpen && mark === undefined) above!.text += ` ${text}`;
    else {
      const introduces = above && /[:：][*_]{0,2}$/.test(above.text.slice(-3));
      const inherited = mark === undefined || mark.includes("#") ? "" : above?.leadIn ?? "";
      const leadIn = introduces ? above.text : inherited;
      paragraphs.push({ text: text.slice(mark?.length ?? 0), leadIn });
      isOpen = !mark?.includes("#");
    }
  }
  if (targets.size === 0) return paragraphs;
  const resolve = (whole: string, label: string, name?: string): string => {
    const target = targets.get((name || label).toLowerCase());
    return target && target.length < MAX_PASSAGE_CHARS ? `[${label}](<${target}>)` : whole;
  };
  return paragraphs.map(({ text, leadIn }) => ({ text: text.replace(REFERENCE, resolve), leadIn }));
}

/** Each sentence as written, and as `prose`: without code, images and the labels of links. */
function sentencesOf(text: string): { text: string; prose: string }[] {
  const prose = blankCodeSpans(text).replace(IMAGE, blank)
    .replace(LINK_LABEL, (label) => `[${blank(label.slice(2))}]`);
  // A code span that opens a sentence must not be taken for the space before it.
  const filled = prose.replace(/ /g, (space, at: number) => text[at] === " " ? space : "X");
  const ends = Array.from(filled.matchAll(SENTENCE_END), (end) => end.index + end[0].length);
  return [0, ...ends].map((from, index) => ({
    text: text.slice(from, ends[index]),
    prose: prose.slice(from, ends[index]),
  }));
}

function urlsIn(text: string): string[] {
  return Array.from(bareUrls(text), ({ url }) => url);
}

/** The words around each link of a reply, in order. */
function* passagesOf(reply: readonly Line[]): Generator<{ text: string; urls: string[] }> {
  for (const { text, leadIn } of paragraphsOf(reply)) {
    if (!SCHEME.test(text)) continue;
    const sentences = sentencesOf(text);
    const lastOfLeadIn = sentencesOf(leadIn.slice(-MAX_PASSAGE_CHARS)).at(-1)!.text;
    for (const [index, sentence] of sentences.entries()) {
      const urls = urlsIn(sentence.prose);
      if (urls.length === 0) continue;
      const next = sentences[index + 1]?.text ?? "";
      const follower = next.length <= MAX_FOLLOWER_CHARS && !SCHEME.test(next) ? next : "";
      const lead = index === 0 ? `${lastOfLeadIn} ` : "";
      yield { text: (lead + sentence.text + follower).trim(), urls };
    }
  }
}

function mayBeCarried(text: string): boolean {
  return text.length <= MAX_PASSAGE_CHARS && !holdsCredential(text) &&
    urlsIn(text).every(isEligible);
}

/** A passage as a bullet. An address is marked off from any Chinese or Japanese that follows it. */
function bullet(passage: string): string {
  let text = passage;
  for (const { url, index } of [...bareUrls(blankCodeSpans(passage))].reverse()) {
    const rest = text.slice(index + url.length);
    if (UNSPACED.test(rest[0] ?? "")) text = `${text.slice(0, index)}<${url}>${rest}`;
  }
  return `- ${text.replace(/^(?:```|~~~)/, "\\$&")}`;
}

/** Adds to Response the sentence around each of the reply's first links that the card lacks. */
export function carryLinks(card: Card, { reply, replaced = [], notes }: Context): Card {
  const lines = [...replaced, ...reply];
  if (!lines.some(({ clean }) => SCHEME.test(clean))) return card;
  const held = new Set(urlsIn([formatCard(card), ...notes].join("\n")));
  const seen = new Set<string>();
  const bullets: string[] = [];
  for (const { text, urls } of passagesOf(lines)) {
    if (!mayBeCarried(text)) continue;
    if (urls.some((url) => !held.has(url) && !seen.has(url))) bullets.push(bullet(text));
    for (const url of urls) seen.add(url);
    if (seen.size >= MAX_LINKS) break;
  }
  if (bullets.length === 0) return card;
  const carried = bullets.join("\n");
  const appended = card.response ? `${card.response}\n${carried}` : carried;
  // After a fence that was never closed, they would be code.
  const isSwallowed = scanLines(appended).at(-1)!.code;
  return { ...card, response: isSwallowed ? `${carried}\n\n${card.response}` : appended };
}
