// Reads the Questions section by its layout. Every row ends up in a question or in a note.

import { isNothingWord, unbold } from "./inline.ts";
import { numberWithin } from "./labels.ts";
import type { Line } from "./lines.ts";
import { readQuestion, withAfter } from "./options.ts";
import { isUnder, markdownOf, type Row, rowsOf } from "./rows.ts";
import type { Question } from "./types.ts";

/** A row that may open a question, and all that is written under it. */
interface Block {
  head: Row;
  body: Row[];
  /** The last of its options so far. */
  option: Row | null;
  hasNumbers?: boolean;
}

const OPENS_WITH_NOTHING = /^[*_]{0,2}(?:none|n\/a|nothing|no(?: \w+)? questions)\b/i;
/** A statement with these words is taken for a question, so that it is not filed away. */
const REQUEST = /(?:^|[.,:] )(?:please|tell|send|give|provide|confirm|choose|pick)\b|\bI need\b/i;

function endsInColon({ text }: Row): boolean {
  return /[:：]\W{0,2}$/.test(text);
}

/** Whether a row announces what follows it: "About staging:" or "**Staging**". */
function introduces(row: Row): boolean {
  return endsInColon(row) || (row.afterBlank && unbold(row.text) !== row.text);
}

function isOptionA(row: Row | undefined): boolean {
  return row?.kind === "letter" && row.key === "A";
}

/** Whether a numbered row belongs to a list within a question, though it is not set in. */
function isListedWithin({ head, body, option }: Block, row: Row, next: Row | undefined): boolean {
  if (row.asks || isOptionA(next)) return false;
  if (option?.kind === "number") return !isUnder(option, head) && row.value === option.value + 1;
  if (row.value !== 1 || next?.value === 1 || next?.asks !== false) return false;
  return body.length > 0 && endsInColon(body.at(-1)!) || head.asks && !option;
}

function opensBlock(above: Block, row: Row, next: Row | undefined): boolean {
  const { head, body, option } = above;
  const isListed = head.kind === "number" || head.kind === "bullet" || head.kind === "letter";
  const isNext = row.kind === "number" && row.value === head.value + 1;
  // The next question may have slipped in under the options of this one.
  if (
    isNext && row.asks && option?.kind === "letter" && row.indent <= option.indent &&
    !above.hasNumbers
  ) return true;
  if (row.literal || (isListed && isUnder(row, head))) return false;
  if (body.length === 0 && isNothingWord(head.text)) return true;
  if (row.kind === "letter") return head.kind === "letter" && row.asks;
  if (option && row.indent > option.indent) return false;
  if (row.kind === "number") return !isListedWithin(above, row, next);
  if (row.kind === "heading") return true;
  const opensOptions = isOptionA(next);
  if (option && next?.kind === "letter") return opensOptions;
  if (row.kind === "bullet" && head.kind === "bullet") return row.asks || !head.asks || !!option;
  // A line that introduces the next question is not part of this one.
  if (next?.kind === "number" && !isUnder(next, row) && introduces(row)) {
    return next.asks || next.value === head.value + 1;
  }
  if (head.kind === "number" && !option) return row.asks && row.afterBlank && !opensOptions;
  return row.asks && (option !== null || row.afterBlank || /[?？؟:]\W{0,3}$/.test(head.text));
}

function blocksOf(rows: readonly Row[]): Block[] {
  const blocks: Block[] = [];
  rows.forEach((row, index) => {
    const above = blocks.at(-1);
    if (above && !opensBlock(above, row, rows[index + 1])) {
      above.body.push(row);
      above.hasNumbers ||= row.kind === "number";
      const isKeyed = row.kind === "letter" || row.kind === "number";
      if (isKeyed && !(above.option && isUnder(row, above.option))) above.option = row;
    } else if (row.kind === "letter" && !row.asks) {
      // Options with no stem above them.
      const head: Row = { ...row, kind: "none", text: "", source: "", margin: 0 };
      blocks.push({ head, body: [row], option: row });
    } else {
      // A question that is lettered keeps its letter.
      const head = row.kind === "letter" ? { ...row, text: `${row.key}. ${row.text}` } : row;
      blocks.push({ head, body: [], option: null });
    }
  });
  return blocks;
}

/** The rows without a first sentence that only says that there are no questions. */
function withoutNothing(rows: Row[]): Row[] {
  const [first, ...rest] = rows;
  if (!first || first.literal || first.kind === "letter") return rows;
  if (isNothingWord(first.text)) return first.kind === "number" && rest[0] ? rows : rest;
  const sentence = /^[^.!]{1,60}[.!][*_]{0,2}\s+/.exec(first.text)?.[0];
  if (!sentence || !isNothingWord(sentence) || first.kind === "number") return rows;
  const text = first.text.slice(sentence.length);
  return [{ ...first, text, source: text }, ...rest];
}

function asWritten({ head, body }: Block): string {
  return markdownOf({ text: head.source, margin: head.indent }, body);
}

/**
 * The questions of a section, and its statements that belong to none of them. `expected` says that
 * the action calls for an answer, so that even a statement is a question.
 */
export function readQuestions(
  lines: readonly Line[],
  expected: boolean,
): { questions: Question[]; notes: string[] } {
  const rows = rowsOf(lines);
  const kept = withoutNothing(rows);
  const saysNone = kept !== rows || OPENS_WITH_NOTHING.test(rows[0]?.text ?? "");
  const blocks = blocksOf(kept);
  const taken = new Set(blocks.map(({ head }) => head.value));
  const questions: Question[] = [];
  const notes: string[] = [];
  let leadIn = "";

  function isQuestion({ head, body, option }: Block): boolean {
    if (head.kind === "number" || option?.kind === "letter") return true;
    if (head.asks || body.some(({ asks }) => asks)) return true;
    if (saysNone) return false;
    return head.kind === "bullet" || (blocks.length === 1 && (expected || REQUEST.test(head.text)));
  }

  // Where questions come in groups, the first title is its group's, and not the whole section's.
  const isGrouped = blocks.slice(blocks.findIndex(isQuestion) + 1, -1).some((one) =>
    !isQuestion(one)
  );
  for (const block of blocks) {
    const { head, body } = block;
    const own = head.kind === "number" ? head.value : numberWithin(head.text);
    const number = own ?? (questions.at(-1)?.number ?? 0) + 1;
    // A question without a number is not given one that the agent uses for another.
    const hasNumber = head.kind === "number" || !taken.has(number);
    if (isQuestion(block) && hasNumber) {
      const question = readQuestion(head, body);
      questions.push({ number, ...question, text: (leadIn + question.text).trim() });
      leadIn = "";
    } else if (isQuestion(block) && questions.length > 0) {
      questions.push(withAfter(questions.pop()!, asWritten(block)));
    } else if (
      questions.length === 0 && (saysNone || head.asks || (endsInColon(head) && !isGrouped))
    ) {
      notes.push(asWritten(block));
    } else leadIn += `${asWritten(block)}\n\n`;
  }
  return { questions, notes: [...notes, leadIn.trim()].filter(Boolean) };
}
