// Decides which of the agent's text in a turn stays visible.

import { gateOf } from "../../card/gate.ts";
import { isBlank, joinLines, type Line, scanLines, trimLines } from "../../card/lines.ts";
import { markerOf } from "../../card/markers.ts";
import { isTooLarge } from "../../card/process.ts";
import { splitMessage } from "../../card/split.ts";
import type { Turn } from "../../transcript/model.ts";
import type { FoldOptions } from "./view_types.ts";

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
 * Whether text between tool calls should stay visible. It must have a heading, three bullets of 300
 * characters in all, or a paragraph of 800 characters. Code is not counted.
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
    else {
      run = { bullet, chars };
      runs.push(run);
    }
  }
  const bullets = runs.filter(({ bullet }) => bullet);
  const bulletChars = bullets.reduce((sum, { chars }) => sum + chars, 0);
  const hasLongList = bullets.length >= MIN_BULLETS && bulletChars >= MIN_BULLET_CHARS;
  return hasLongList || runs.some(({ chars }) => chars >= MIN_PARAGRAPH_CHARS);
}

/** A message, or a part of one. */
export interface Passage {
  /** Without markers or card. */
  lines: Line[];
  shown: boolean;
}

/** Where things are in a turn, as indexes into its steps. */
export interface StepPositions {
  /** The final answer. */
  answer: number | null;
  /** The steps that belong only to a repair. */
  repair: ReadonlySet<number>;
}

interface Message {
  index: number;
  lines: Line[];
  /** Where in `lines` a final marker stood, if one did. */
  marker: number | null;
  /**
   * Whether the agent stops or asks right after it, which means that it was written for the user.
   */
  closing: boolean;
}

function readMessage(text: string): Pick<Message, "lines" | "marker"> {
  const all = scanLines(text);
  const reply = isTooLarge(text) ? all.filter((line) => !markerOf(line)) : splitMessage(all).reply;
  const lines = trimLines(reply);
  const lastText = lines.at(-1)?.start ?? -1;
  // A marker with no text after it is ignored, because it would fold the answer away.
  const marker = all.findLast((line) => markerOf(line) === "final" && line.start < lastText);
  return { lines, marker: marker ? lines.findIndex((line) => line.start > marker.start) : null };
}

function readMessages({ steps, end }: Turn, { repair }: StepPositions): Message[] {
  const messages: Message[] = [];
  let closing = true;
  for (const [index, step] of [...steps.entries()].reverse()) {
    if (step.kind === "tool") closing = Boolean(step.asked);
    if (step.kind === "redrive") closing = true;
    if (step.kind !== "text" || repair.has(index)) continue;
    // If a turn finished on a tool call, its last text is its answer.
    const lastWords = end === "completed" && !messages.length;
    const message = { index, ...readMessage(step.text), closing: closing || lastWords };
    if (message.lines.length) messages.push(message);
  }
  return messages.reverse();
}

function cutAtGates({ index, lines }: Message, { answer }: StepPositions): Passage[] {
  const cuts = lines.flatMap((line, at) => at === 0 || gateOf(line) ? [at] : []);
  return cuts.map((from, at) => ({
    lines: lines.slice(from, cuts[at + 1]),
    shown: index === answer || gateOf(lines[from]!) !== null,
  }));
}

function isGateTurn(messages: readonly Message[], lastTool: number): boolean {
  const reports = messages.flatMap(({ index, lines }) => lines.filter(gateOf).map(() => index));
  return reports.length > 1 || reports.some((index) => index < lastTool);
}

/** The passages of each of a turn's messages, by step index. */
export function passagesOf(
  turn: Turn,
  positions: StepPositions,
  options: FoldOptions,
): Map<number, Passage[]> {
  const messages = readMessages(turn, positions);
  const lastTool = turn.steps.findLastIndex(({ kind }) => kind === "tool");
  const marked = messages.findLast(({ marker }) => marker !== null);
  const foldsAtGates = options.devPipeline && !marked && isGateTurn(messages, lastTool);

  function cut(message: Message): Passage[] {
    const { index, lines, marker, closing } = message;
    if (foldsAtGates) return cutAtGates(message, positions);
    const afterLastTool = lastTool >= 0 && index > lastTool;
    if (options.finalMarker && marked && index <= marked.index && !afterLastTool) {
      const at = message === marked ? marker! : lines.length;
      return [{ lines: lines.slice(0, at), shown: false }, { lines: lines.slice(at), shown: true }];
    }
    const isPromoted = (options.promoteProse ?? true) && isRealProse(joinLines(lines));
    return [{ lines, shown: closing || isPromoted }];
  }

  return new Map(messages.map((message) => [
    message.index,
    cut(message).map(({ lines, shown }) => ({ lines: trimLines(lines), shown }))
      .filter(({ lines }) => lines.length),
  ]));
}
