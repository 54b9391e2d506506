import { asksReader, readAction } from "./action.ts";
import {
  type Candidate,
  findCard,
  REQUIRED_SECTIONS,
  sectionOf,
  textOf,
  wholeCard,
} from "./find.ts";
import { isRule, type SectionName } from "./headings.ts";
import { isBlank, joinLines, type Line, scanLines, trimLines } from "./lines.ts";
import { markerOf } from "./markers.ts";
import { readQuestions } from "./questions.ts";
import { definitionOf, definitionsIn, referenceInliner } from "./references.ts";
import { isEligible } from "./secrets.ts";
import type { Card, Warning } from "./types.ts";
import { findWarnings } from "./warnings.ts";

/** A card as the agent wrote it, read but not yet mended. */
export interface WrittenCard {
  card: Card;
  raw: string;
  marked: boolean;
  /** Where it starts and ends in the message. */
  start: number;
  end: number;
  warnings: Warning[];
}

/** A message, split into its reply and its card. */
export interface Split {
  /** The lines that are neither card nor marker. */
  reply: Line[];
  written: WrittenCard | null;
  hasCardMarker: boolean;
  hasSkipLine: boolean;
}

const BLANK_LINE = scanLines("")[0]!;

function isText(line: Line): boolean {
  return markerOf(line) === null;
}

/** Takes out marker lines, and the blank space that one leaves at either end. */
function removeMarkers(lines: readonly Line[]): Line[] {
  const holdsText = (line: Line) => isText(line) && !isBlank(line);
  const [first, last] = [lines.findIndex(holdsText), lines.findLastIndex(holdsText)];
  const from = lines.slice(0, Math.max(first, 0)).every(isText) ? 0 : first;
  const to = lines.slice(last + 1).every(isText) ? lines.length : last + 1;
  return lines.slice(from, to).filter(isText);
}

function isDashRule(line: Line | undefined): boolean {
  return line !== undefined && isRule(line) && line.clean.includes("-");
}

/** A piece of the reply. Blank space and a `---` rule are trimmed from each side that was cut. */
function piece(lines: readonly Line[], cut: { start: boolean; end: boolean }): Line[] {
  let kept = trimLines(lines.filter(isText));
  if (cut.start && isDashRule(kept[0])) kept = trimLines(kept.slice(1));
  if (cut.end && isDashRule(kept.at(-1))) kept = trimLines(kept.slice(0, -1));
  return kept;
}

function replyAround(lines: readonly Line[], { marker, from, to }: Candidate): Line[] {
  return [
    piece(lines.slice(0, marker ?? from), { start: false, end: true }),
    piece(lines.slice(marker ?? from, from), { start: true, end: true }),
    piece(lines.slice(to), { start: true, end: false }),
  ].filter((kept) => kept.length > 0).flatMap((kept) => [BLANK_LINE].concat(kept)).slice(1);
}

/** The card's sections with inline links in place of reference links and their definitions. */
function withInlineLinks(lines: readonly Line[], card: Candidate): Candidate {
  const inMessage = definitionsIn(lines);
  if (inMessage.size === 0) return card;
  const inCard = definitionsIn(lines.slice(card.from, card.to));
  const used = new Set<string | undefined>();
  function urlOf(name: string): string | undefined {
    const url = inCard.get(name) ?? inMessage.get(name);
    // A URL that holds a secret is never copied from the reply.
    if (url === undefined || !(inCard.has(name) || isEligible(url))) return undefined;
    used.add(name);
    return url;
  }
  const inline = referenceInliner(urlOf);
  const inlined = (line: Line): Line =>
    line.code || definitionOf(line) ? line : { ...line, clean: inline(line.clean) };
  const sections = card.sections
    .map((section) => ({ ...section, lines: section.lines.map(inlined) }))
    .map(({ name, lines }) => (
      { name, lines: lines.filter((line) => !used.has(definitionOf(line)?.name)) }
    ));
  return { ...card, sections };
}

function readCard(lines: readonly Line[], candidate: Candidate): WrittenCard {
  const found = withInlineLinks(lines, candidate);
  const text = (name: SectionName): string => textOf(sectionOf(found, name));
  const { action, note } = readAction(text("action"));
  const { questions, notes } = readQuestions(
    sectionOf(found, "questions")?.lines ?? [],
    asksReader(action) || action?.id === "unblock",
  );
  const others = found.sections.filter(({ name }) => name === "other").map(textOf);
  const card = {
    latest: text("latest"),
    tldr: text("tldr"),
    action,
    response: text("response"),
    questions,
    notes: [note, ...others, ...notes].filter(Boolean),
  };
  return {
    card,
    raw: joinLines(trimLines(lines.slice(found.from, found.to).filter(isText))),
    start: lines[found.from]!.start,
    end: lines[found.to - 1]!.end,
    marked: found.marker !== null,
    warnings: findWarnings(card, REQUIRED_SECTIONS.filter((name) => !sectionOf(found, name))),
  };
}

/** Parses a stored `rawCard`. */
export function readRawCard(raw: string): Card | null {
  const lines = scanLines(raw);
  const found = wholeCard(lines);
  return found && readCard(lines, found).card;
}

/** Splits a message into reply and card. `expected` says that the message is a repair reply. */
export function splitMessage(lines: readonly Line[], expected = false): Split {
  const markers = new Set(lines.map(markerOf));
  const flags = { hasCardMarker: markers.has("card"), hasSkipLine: markers.has("skip") };
  const found = findCard(lines, expected);
  if (!found) return { reply: removeMarkers(lines), written: null, ...flags };
  return { reply: replyAround(lines, found), written: readCard(lines, found), ...flags };
}
