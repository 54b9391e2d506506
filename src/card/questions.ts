// Reads the Questions section by its layout. Every line ends up in a question or in a note.

import { isNothingWord, unbold } from "./inline.ts";
import { numberWithin } from "./labels.ts";
import type { Line } from "./lines.ts";
import { readQuestion, withAfter } from "./options.ts";
import { isUnder, markdownOf, type QuestionLine, readQuestionLines } from "./question_lines.ts";
import type { Question } from "./types.ts";

/** A line that may open a question, and the lines under it. */
interface Entry {
  head: QuestionLine;
  body: QuestionLine[];
  /** The last of its options so far. */
  option: QuestionLine | null;
  hasNumbers?: boolean;
}

const OPENS_WITH_NOTHING = /^[*_]{0,2}(?:none|n\/a|nothing|no(?: \w+)? questions)\b/i;
/** A statement with these words is taken for a question, so that it stays in sight. */
const REQUEST = /(?:^|[.,:] )(?:please|tell|send|give|provide|confirm|choose|pick)\b|\bI need\b/i;

function endsInColon({ text }: QuestionLine): boolean {
  return /[:：]\W{0,2}$/.test(text);
}

/** Whether a line announces what follows it: "About staging:" or "**Staging**". */
function introduces(line: QuestionLine): boolean {
  return endsInColon(line) || (line.afterBlank && unbold(line.text) !== line.text);
}

function isOptionA(line: QuestionLine | undefined): boolean {
  return line?.kind === "letter" && line.key === "A";
}

/** Whether a numbered line belongs to a list within a question, though it is not indented. */
function isListedWithin(
  { head, body, option }: Entry,
  line: QuestionLine,
  next: QuestionLine | undefined,
): boolean {
  if (line.asks || isOptionA(next)) return false;
  if (option?.kind === "number") return !isUnder(option, head) && line.value === option.value + 1;
  if (line.value !== 1 || next?.value === 1 || next?.asks !== false) return false;
  return body.length > 0 && endsInColon(body.at(-1)!) || head.asks && !option;
}

function opensEntry(above: Entry, line: QuestionLine, next: QuestionLine | undefined): boolean {
  const { head, body, option } = above;
  const isListed = head.kind === "number" || head.kind === "bullet" || head.kind === "letter";
  const isNext = line.kind === "number" && line.value === head.value + 1;
  // The next question may be indented by mistake, like this question's options.
  if (
    isNext && line.asks && option?.kind === "letter" && line.indent <= option.indent &&
    !above.hasNumbers
  ) return true;
  if (line.literal || (isListed && isUnder(line, head))) return false;
  if (body.length === 0 && isNothingWord(head.text)) return true;
  if (line.kind === "letter") return head.kind === "letter" && line.asks;
  if (option && line.indent > option.indent) return false;
  if (line.kind === "number") return !isListedWithin(above, line, next);
  if (line.kind === "heading") return true;
  const opensOptions = isOptionA(next);
  if (option && next?.kind === "letter") return opensOptions;
  if (line.kind === "bullet" && head.kind === "bullet") return line.asks || !head.asks || !!option;
  // A line that introduces the next question is not part of this one.
  if (next?.kind === "number" && !isUnder(next, line) && introduces(line)) {
    return next.asks || next.value === head.value + 1;
  }
  if (head.kind === "number" && !option) return line.asks && line.afterBlank && !opensOptions;
  return line.asks && (option !== null || line.afterBlank || /[?？؟:]\W{0,3}$/.test(head.text));
}

function entriesOf(lines: readonly QuestionLine[]): Entry[] {
  const entries: Entry[] = [];
  lines.forEach((line, index) => {
    const above = entries.at(-1);
    if (above && !opensEntry(above, line, lines[index + 1])) {
      above.body.push(line);
      above.hasNumbers ||= line.kind === "number";
      const isKeyed = line.kind === "letter" || line.kind === "number";
      if (isKeyed && !(above.option && isUnder(line, above.option))) above.option = line;
    } else if (line.kind === "letter" && !line.asks) {
      // Options with no question above them.
      const head: QuestionLine = { ...line, kind: "none", text: "", source: "", margin: 0 };
      entries.push({ head, body: [line], option: line });
    } else {
      // A question that is lettered keeps its letter.
      const head = line.kind === "letter" ? { ...line, text: `${line.key}. ${line.text}` } : line;
      entries.push({ head, body: [], option: null });
    }
  });
  return entries;
}

/** The lines without a first sentence that only says that there are no questions. */
function withoutNothing(lines: QuestionLine[]): QuestionLine[] {
  const [first, ...rest] = lines;
  if (!first || first.literal || first.kind === "letter") return lines;
  if (isNothingWord(first.text)) return first.kind === "number" && rest[0] ? lines : rest;
  const sentence = /^[^.!]{1,60}[.!][*_]{0,2}\s+/.exec(first.text)?.[0];
  if (!sentence || !isNothingWord(sentence) || first.kind === "number") return lines;
  const text = first.text.slice(sentence.length);
  return [{ ...first, text, source: text }, ...rest];
}

function asWritten({ head, body }: Entry): string {
  return markdownOf({ text: head.source, margin: head.indent }, body);
}

/**
 * Reads the Questions section. Statements that belong to no question become notes. If `expected`
 * says that the action calls for an answer, a lone statement counts as a question.
 */
export function readQuestions(
  section: readonly Line[],
  expected: boolean,
): { questions: Question[]; notes: string[] } {
  const lines = readQuestionLines(section);
  const kept = withoutNothing(lines);
  const saysNone = kept !== lines || OPENS_WITH_NOTHING.test(lines[0]?.text ?? "");
  const entries = entriesOf(kept);
  const taken = new Set(entries.map(({ head }) => head.value));
  const questions: Question[] = [];
  const notes: string[] = [];
  let leadIn = "";

  function isQuestion({ head, body, option }: Entry): boolean {
    if (head.kind === "number" || option?.kind === "letter") return true;
    if (head.asks || body.some(({ asks }) => asks)) return true;
    if (saysNone) return false;
    return head.kind === "bullet" ||
      (entries.length === 1 && (expected || REQUEST.test(head.text)));
  }

  // Where questions come in groups, the first title belongs to the first group only.
  const isGrouped = entries.slice(entries.findIndex(isQuestion) + 1, -1).some((one) =>
    !isQuestion(one)
  );
  for (const entry of entries) {
    const { head, body } = entry;
    const own = head.kind === "number" ? head.value : numberWithin(head.text);
    const number = own ?? (questions.at(-1)?.number ?? 0) + 1;
    // A question without a number is not given one that the agent uses for another.
    const hasNumber = head.kind === "number" || !taken.has(number);
    if (isQuestion(entry) && hasNumber) {
      const question = readQuestion(head, body);
      questions.push({ number, ...question, text: (leadIn + question.text).trim() });
      leadIn = "";
    } else if (isQuestion(entry) && questions.length > 0) {
      questions.push(withAfter(questions.pop()!, asWritten(entry)));
    } else if (
      questions.length === 0 && (saysNone || head.asks || (endsInColon(head) && !isGrouped))
    ) {
      notes.push(asWritten(entry));
    } else leadIn += `${asWritten(entry)}\n\n`;
  }
  return { questions, notes: [...notes, leadIn.trim()].filter(Boolean) };
}
