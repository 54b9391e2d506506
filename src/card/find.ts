// Finds a card's sections among the lines of a message.

import { isPipelineLine } from "./gate.ts";
import { type Heading, headingAt, isRule, type SectionName } from "./headings.ts";
import { isNothingWord } from "./inline.ts";
import { holdsQuestion, isBlank, type Line, trimLines } from "./lines.ts";
import { markerOf } from "./markers.ts";
import { hasLetteredQuestion } from "./options.ts";
import { definitionOf } from "./references.ts";

/** The lines under a title. An `other` section has an unknown title, which is its first line. */
interface Section {
  name: SectionName | "other";
  lines: Line[];
}

/** A run of sections, which may or may not be a valid card. */
export interface Candidate {
  /** The index of the marker line, or `null` for an unmarked card. */
  marker: number | null;
  /** The index of the first section's title. */
  from: number;
  /** The index after the last line of the last section. */
  to: number;
  sections: Section[];
}

const UNMARKED_LEVEL = 2;
const MIN_UNMARKED_SECTIONS = 3;
/** Up to this much text after a closing rule or heading still belongs to the card. */
const MAX_AFTERTHOUGHT_CHARS = 400;
const TITLE = /^#|^\w+:\s+\S|\*\*\w[^*]{0,40}(?:[:：]|\*\*[:：])/;
const BOLD_TITLE = /\*\*(?:recommended action|response|questions)/i;

/** The sections that every card should have. */
export const REQUIRED_SECTIONS = ["latest", "tldr", "action", "response"] as const;

/** A section's text, or `""` if it only says "None" or the like. */
export function textOf(section: Section | undefined): string {
  const lines = trimLines(section?.lines ?? []);
  const text = lines.map((line) => line.clean).join("\n");
  if (isNothingWord(text)) return "";
  return lines[0]?.code ? text.trimEnd() : text.trim();
}

export function sectionOf({ sections }: Candidate, name: SectionName): Section | undefined {
  return sections.find((section) => section.name === name);
}

function isComplete(candidate: Candidate): boolean {
  return REQUIRED_SECTIONS.every((name) => sectionOf(candidate, name));
}

/** Whether an unknown title may be meant as a section that the card lacks. */
function hasMisnamedSection(candidate: Candidate): boolean {
  return candidate.sections.some(({ name, lines }) => {
    if (name === "other") {
      return !isComplete(candidate) || (!sectionOf(candidate, "questions") && holdsQuestion(lines));
    }
    if (name === "response" || name === "questions" || isComplete(candidate)) return false;
    // The other three are one line each, so further lines may be the missing section.
    const [first, ...more] = trimLines(lines);
    return more.length > 0 || BOLD_TITLE.test(first?.clean ?? "");
  });
}

/** Whether sections are a card: a TLDR with text and one more, none repeated or misnamed. */
function isValid(candidate: Candidate): boolean {
  const names = candidate.sections.map(({ name }) => name).filter((name) => name !== "other");
  return names.length > 1 && new Set(names).size === names.length &&
    textOf(sectionOf(candidate, "tldr")) !== "" && !hasMisnamedSection(candidate);
}

function isDivider(line: Line): boolean {
  return isRule(line) || markerOf(line) !== null;
}

function holdsText(line: Line): boolean {
  return !isBlank(line) && !isDivider(line);
}

function isUnknownHeading(heading: Heading | null, level: number): boolean {
  return heading !== null && heading.section === null && heading.level <= level;
}

/** Reads the lines from a section's title up to `to`. A rule between them is a blank line. */
function readSections(lines: readonly Line[], span: Omit<Candidate, "sections">): Candidate {
  const { level } = headingAt(lines, span.from)!;
  const candidate: Candidate = { ...span, to: span.from, sections: [] };
  const { sections } = candidate;
  for (let index = span.from; index < span.to; index++) {
    const line = lines[index]!;
    const heading = headingAt(lines, index);
    if (heading?.section && (span.marker !== null || heading.form === formAt(lines, span.from))) {
      const inline = heading.inline ? [{ ...line, clean: heading.inline }] : [];
      sections.push({ name: heading.section, lines: inline });
      if (heading.form === "underlined") index++;
    } else if (isUnknownHeading(heading, level) && sections.at(-1)!.name !== "questions") {
      sections.push({ name: "other", lines: [line] });
    } else sections.at(-1)!.lines.push(isDivider(line) ? { ...line, clean: "" } : line);
    if (holdsText(line)) candidate.to = index + 1;
  }
  return candidate;
}

function formAt(lines: readonly Line[], index: number): Heading["form"] | undefined {
  return headingAt(lines, index)?.form;
}

/** The first rule or unknown heading after the last section's title, or else `to`. */
function lastBreak(lines: readonly Line[], from: number, to: number): number {
  const { level } = headingAt(lines, from)!;
  let found = to;
  for (let index = to - 1; index > from; index--) {
    const heading = headingAt(lines, index);
    if (heading?.section) break;
    const isUnderline = formAt(lines, index - 1) === "underlined";
    if (isUnknownHeading(heading, level) || (isDivider(lines[index]!) && !isUnderline)) {
      found = index;
    }
  }
  return found;
}

function lengthOf(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + (holdsText(line) ? line.clean.length : 0), 0);
}

/** Whether the text after a break is the reply itself, written under its card. */
function isReplyBelowCard(tail: readonly Line[], card: Candidate, charsAbove: number): boolean {
  const opening = tail.filter(holdsText).slice(0, 2);
  const goesOnAsking = holdsQuestion(opening) || hasLetteredQuestion(tail);
  const goesOnListing = /^\s*(?:[-*+]|\d+[.)])\s/.test(opening[0]?.clean ?? "");
  if (!isComplete(card) || goesOnAsking || goesOnListing) return false;
  const pointsAtReply = /view original/i.test(textOf(sectionOf(card, "action")));
  return charsAbove === 0 || pointsAtReply ||
    lengthOf(tail) > Math.max(charsAbove, MAX_AFTERTHOUGHT_CHARS);
}

/** Link definitions at the end of a card belong to the whole message, so they go to the reply. */
function beforeDefinitions(lines: readonly Line[], from: number, to: number): number {
  let end = to;
  for (let index = to - 1; index > from; index--) {
    if (definitionOf(lines[index]!)) end = index;
    else if (!isBlank(lines[index]!)) break;
  }
  return end;
}

/** A marked card runs to the next marker or the message's end, unless the reply follows it. */
function readMarked(lines: readonly Line[], marker: number, end: number): Candidate | null {
  let from = marker + 1;
  while (from < end && !headingAt(lines, from)?.section) from++;
  if (from === end) return null;
  let to = end;
  for (let index = end - 1; index > from && !headingAt(lines, index)?.section; index--) {
    if (isPipelineLine(lines[index]!)) to = index;
  }
  to = beforeDefinitions(lines, from, to);
  const cut = lastBreak(lines, from, to);
  const card = readSections(lines, { marker, from, to: cut });
  const opensMisnamed = lines.slice(marker, from).some(({ clean }) => TITLE.test(clean));
  if (opensMisnamed && !isComplete(card)) return null;
  if (cut === to || isReplyBelowCard(lines.slice(cut, to), card, lines[marker]!.start)) return card;
  return readSections(lines, { marker, from, to });
}

/** Reads lines that are only a card, such as a stored `rawCard`. */
export function wholeCard(lines: readonly Line[]): Candidate | null {
  if (!headingAt(lines, 0)?.section) return null;
  return readSections(lines, { marker: 0, from: 0, to: lines.length });
}

/** The sections that follow each card marker, in order. */
export function markedCandidates(lines: readonly Line[]): Candidate[] {
  const markers = lines.flatMap((line, index) => markerOf(line) === "card" ? [index] : []);
  return markers.flatMap((marker, nth) =>
    readMarked(lines, marker, markers[nth + 1] ?? lines.length) ?? []
  );
}

/** Where an unmarked card would begin: at the closing run of `##` titles, or at a bold Latest. */
function unmarkedStart(lines: readonly Line[]): number | null {
  let from: number | null = null;
  for (let index = lines.length - 1; index >= 0; index--) {
    const heading = headingAt(lines, index);
    if (!heading) continue;
    if (heading.form === "label") {
      if (from === null && heading.section === "latest") return index;
      continue;
    }
    const { section, level, form, inline } = heading;
    if (!section || level !== UNMARKED_LEVEL || form !== "hashes" || inline) break;
    from = index;
  }
  return from;
}

/** The sections that form the tail of a message, when they are enough to be a card. */
function unmarkedCandidate(lines: readonly Line[]): Candidate | null {
  const from = unmarkedStart(lines);
  if (from === null) return null;
  const end = lines.findLastIndex((line) => holdsText(line) && !isPipelineLine(line)) + 1;
  const to = beforeDefinitions(lines, from, end);
  if (lastBreak(lines, from, to) < to) return null;
  const candidate = readSections(lines, { marker: null, from, to });
  const isEnough = candidate.sections.length >= MIN_UNMARKED_SECTIONS &&
    sectionOf(candidate, "latest");
  return isEnough && isValid(candidate) ? candidate : null;
}

/**
 * Finds the card of a message. An unmarked card with no reply above it needs every section, unless
 * `expected` says that the message is a repair reply.
 */
export function findCard(lines: readonly Line[], expected = false): Candidate | null {
  if (lines.some((line) => markerOf(line) === "card")) {
    return markedCandidates(lines).findLast(isValid) ?? null;
  }
  const found = unmarkedCandidate(lines);
  if (!found || expected || lines.slice(0, found.from).some(holdsText)) return found;
  return isComplete(found) ? found : null;
}
