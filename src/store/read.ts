import type { Question } from "../card/types.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { unlessMissing } from "../base/files.ts";
import { linesBackward, rowOf } from "../base/json_lines.ts";

/** Either kind of record. */
export type AnyRecord = Decision | OutputRecord;

/** The contents of a file of records. */
export interface Records<T> {
  /** The last version of each id, in the order that the ids first appear. */
  records: T[];
  /** How many lines were skipped as unreadable. */
  torn: number;
}

const decoder = new TextDecoder();

/** Parses a line, or returns `null` if it is damaged or is not a version 1 record. */
export function parseRecord<T extends AnyRecord>(line: string): T | null {
  try {
    const record = JSON.parse(line);
    const isValid = record.v === 1 &&
      [record.id, record.ts, record.host, record.session, record.outcome]
        .every((field) => typeof field === "string");
    if (!isValid) return null;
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

/** Reads a whole file of records. A missing file has none. */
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

/** Reads only the last valid record of a file, and counts the damaged lines after it. */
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
