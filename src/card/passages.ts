// Finds the words that an agent put around each link of its reply.

import { blankCodeSpans, unbold } from "./inline.ts";
import { isBlank, type Line } from "./lines.ts";
import { SCHEME, urlsIn } from "./urls.ts";

/** A longer passage is left in the reply: cutting it could change what it says. */
export const MAX_PASSAGE_CHARS = 600;
/** A sentence this short after a link is most likely about it: "Do not open it." */
const MAX_FOLLOWER_CHARS = 80;
/** With no more than this beside its link, a sentence leans on its neighbours: "See …". */
const MAX_THIN_CHARS = 10;

const TOOL_ACTIVITY = /^\s*[▸←]/;
const BLOCK_MARK = /^\s*(?:(?:[-*+•]|#{1,6}|\d{1,9}[.)])\s+|(?=\|))/;
const DEFINITION = /^ {0,3}\[([^[\]^]{1,200})\]:\s*(?:<([^<>]*)>|(\S+))(?:\s+["'(].*)?$/;
const REFERENCE = /\[([^[\]]{1,200})\](?:\[([^[\]]{0,200})\])?(?!\()/g;
const IMAGE = /!\[[^[\]]{0,200}\]\([^()]{0,500}\)|<img\s[^<>]{0,500}>/gi;
const LINK_LABEL = /\[[^[\]]{1,200}\](?=\()/g;
const EMPHASISED = /(\*\*|~~)(?=\S)[^*~]+\1/g;
/** Not after "Dr" or "U.S". A missed end only carries a sentence more. */
const SENTENCE_END =
  /[.!?؟](?<!\b(?:[A-Z][a-z]{0,2}|e\.g|vs)\.)[*_)"”~]{0,3}\s+(?![a-z\s])|[。！？]/g;

const TITLE_DEPTH = -2;
const PROSE_DEPTH = -1;

interface Paragraph {
  text: string;
  /** A list item's is its indent. */
  depth: number;
  /** What it stands under: an item, the line before its list, or a title. */
  parent?: Paragraph;
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

function depthOf({ clean }: Line, text: string, mark: string | undefined): number {
  if (mark === undefined) return unbold(text) === text ? PROSE_DEPTH : TITLE_DEPTH;
  return mark.includes("#") ? TITLE_DEPTH : clean.search(/[^\s>]/);
}

/** A reply's prose, with each reference turned into a link that can stand alone. */
function paragraphsOf(lines: readonly Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const targets = new Map<string, string>();
  let isOpen = false;

  function open(text: string, depth: number): void {
    let parent = paragraphs.at(-1);
    while (parent && parent.depth >= depth) parent = parent.parent;
    paragraphs.push({ text, depth, parent });
  }

  for (const line of lines) {
    const isSkipped = line.code || isBlank(line) || TOOL_ACTIVITY.test(line.clean);
    const text = line.clean.replace(/^[\s>]+/, "").trimEnd();
    const definition = isSkipped || !text.startsWith("[") ? null : DEFINITION.exec(text);
    const mark = BLOCK_MARK.exec(text)?.[0];
    if (definition) targets.set(definition[1]!.toLowerCase(), definition[2] ?? definition[3]!);
    else if (isSkipped) {
      // "Run this:" introduces its code, and not the paragraph after that.
      if (line.code && paragraphs.at(-1)?.text) open("", Infinity);
      isOpen = false;
    } else if (isOpen && mark === undefined) paragraphs.at(-1)!.text += ` ${text}`;
    else {
      open(text.slice(mark?.length ?? 0), depthOf(line, text, mark));
      isOpen = !mark?.includes("#");
    }
  }
  if (targets.size === 0) return paragraphs;
  const resolve = (whole: string, label: string, name?: string): string => {
    const target = targets.get((name || label).toLowerCase());
    return target && target.length < MAX_PASSAGE_CHARS ? `[${label}](<${target}>)` : whole;
  };
  for (const paragraph of paragraphs) paragraph.text = paragraph.text.replace(REFERENCE, resolve);
  return paragraphs;
}

/** Each sentence as written, and as `prose`: without code, images and the labels of links. */
function sentencesOf(text: string): { text: string; prose: string }[] {
  const prose = blankCodeSpans(text).replace(IMAGE, blank)
    .replace(LINK_LABEL, (label) => `[${blank(label.slice(2))}]`);
  // A code span that opens a sentence must not be taken for the space before it.
  const filled = prose.replace(/ /g, (space, at: number) => text[at] === " " ? space : "X")
    .replace(EMPHASISED, (span) => span.replaceAll(" ", "X"));
  const ends = Array.from(filled.matchAll(SENTENCE_END), (end) => end.index + end[0].length);
  return [0, ...ends].map((from, index) => ({
    text: text.slice(from, ends[index]),
    prose: prose.slice(from, ends[index]),
  }));
}

function isThin(text: string): boolean {
  return text.replace(/https?:\S+/g, "").trim().length <= MAX_THIN_CHARS;
}

function endsInColon({ text }: Paragraph): boolean {
  return /[:：][*_]{0,2}$/.test(text.slice(-3));
}

/** The words that introduce a paragraph: "Do not open these:". A thin one takes any that it has. */
function leadInOf(paragraph: Paragraph, above: Paragraph | undefined): string {
  const lead = paragraph.depth < 0 ? above : paragraph.parent;
  if (!lead || paragraph.depth === TITLE_DEPTH) return "";
  const isUnderItem = lead.depth >= 0 && lead === paragraph.parent;
  const leans = isThin(paragraph.text) &&
    lead.depth <= (paragraph.depth < 0 ? PROSE_DEPTH : TITLE_DEPTH);
  if (!endsInColon(lead) && !isUnderItem && !leans) return "";
  const last = sentencesOf(lead.text.slice(-MAX_PASSAGE_CHARS)).at(-1)!.text;
  if (SCHEME.test(last) && !endsInColon(lead)) return "";
  return /[.!?:。！？：][*_]{0,2}$/.test(last) ? `${last} ` : `${last}: `;
}

/** The first sentence under a thin paragraph, which is all that says what its link does. */
function captionOf(paragraph: Paragraph, below: Paragraph | undefined): string {
  if (!below || !isThin(paragraph.text)) return "";
  const follows = below.parent === paragraph ||
    (below.depth === PROSE_DEPTH && paragraph.depth === PROSE_DEPTH);
  const first = follows ? sentencesOf(below.text.slice(0, MAX_PASSAGE_CHARS))[0]!.text : "";
  return first && !SCHEME.test(first) && !endsInColon({ ...below, text: first }) ? ` ${first}` : "";
}

/** The words around each link of a reply, in order. */
export function* passagesOf(reply: readonly Line[]): Generator<{ text: string; urls: string[] }> {
  const paragraphs = paragraphsOf(reply);
  for (const [at, paragraph] of paragraphs.entries()) {
    if (!SCHEME.test(paragraph.text)) continue;
    const sentences = sentencesOf(paragraph.text);
    const leadIn = leadInOf(paragraph, paragraphs[at - 1]);
    const caption = captionOf(paragraph, paragraphs[at + 1]);
    let before = leadIn;
    for (const [index, sentence] of sentences.entries()) {
      const urls = urlsIn(sentence.prose);
      // What introduces a paragraph covers all of it, up to its first link.
      if (urls.length === 0) {
        before &&= before + sentence.text;
        continue;
      }
      const next = sentences[index + 1]?.text ?? "";
      const isAbout = next.length <= MAX_FOLLOWER_CHARS || isThin(sentence.text);
      const follower = isAbout && !SCHEME.test(next) ? next : "";
      yield { text: (before + sentence.text + follower + caption).trim(), urls };
      before = leadIn;
    }
  }
}
