import type { Question } from "../card/types.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { unlessMissing } from "../base/files.ts";
import { linesBackward, rowOf } from "../base/json_lines.ts";

/** Either kind of record. */
export type AnyRecord = Decision | OutputRecord;

/** What a file of records holds. */
export interface Records<T> {
  /** One per id, in order of first appearance, each as last written. */
  records: T[];
  /** How many lines were skipped as unreadable. */
  torn: number;
}

const decoder = new TextDecoder();

/** One line as a record, or `null` if it is torn or is no record. */
export function parseRecord<T extends AnyRecord>(line: string): T | null {
  try {
    const record = JSON.parse(line);
    const whole = record.v === 1 &&
      [record.id, record.ts, record.host, record.session, record.outcome]
        .every((field) => typeof field === "string");
    if (!whole) return null;
    if (record.card?.questions) record.card.questions = numbered(record.card.questions);
    return record;
  } catch {
    return null;
  }
}

/** Whether a line is a record in another version of the format. */
export function isOtherVersion(line: string): boolean {
  return (rowOf(line).v ?? 1) !== 1;
}

/** Reads a whole file of records. A missing file holds none. */
export function readRecords<T extends AnyRecord>(path: string): Records<T> {
  const text = unlessMissing(() => decoder.decode(Deno.readFileSync(path)), "");
  const byId = new Map<string, T>();
  let torn = 0;
  for (const line of text.split("\n")) {
    const record = line.trim() ? parseRecord<T>(line) : undefined;
    if (record) byId.set(record.id, record);
    else if (record === null) torn++;
  }
  return { records: [...byId.values()], torn };
}

/** Reads only the last whole record of a file, and counts the torn lines after it. */
export function readLastRecord<T extends AnyRecord>(
  path: string,
): { record: T | null; torn: number } {
  let torn = 0;
  for (const line of linesBackward(path)) {
    const record = parseRecord<T>(line);
    if (record) return { record, torn };
    if (line.trim()) torn++;
  }
  return { record: null, torn };
}

/** Adds the numbers that questions lack in records of 0.1.0, where they count by position. */
export function numbered(
  questions: (Omit<Question, "number"> & { number?: number })[],
): Question[] {
  return questions.map((question, index) => ({ number: index + 1, ...question }));
}
