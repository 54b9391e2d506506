// A file of records too large to hold in memory. It is known by a table with a row of numbers for
// each line, and a line is read only when it is wanted.

import { readAt, unlessMissing } from "../base/files.ts";
import { objectOf, parseJson } from "../base/json.ts";
import { eachLine } from "../base/lines.ts";
import { keyOf } from "../base/fingerprint.ts";
import { Table } from "../base/table.ts";
import type { SessionKey } from "./layout.ts";
import { type AnyRecord, parseRecord } from "./read.ts";

/** The columns: the offset after the line, the keys of its session and its id, and its time. */
const [END, SESSION, ID, TIME] = [0, 1, 2, 3];
/** How many columns the table has. */
export const WIDTH = 4;
/** Room in a table for the lines written since, so that it need not be copied to grow. */
export const SPARE_ROWS = 20_000;

/** What stands for the session of a line that is no record of ours. Keys are positive. */
export const NO_RECORD = { blank: 0, torn: -1, otherVersion: -2 } as const;

const BLOCK_BYTES = 32 * 1024;
const NEAR_BYTES = 4096;
const decoder = new TextDecoder();

/** The number that stands for a session in the table. */
export function sessionKeyOf({ host, session }: SessionKey): number {
  return keyOf(`${host} ${session}`);
}

function describe(line: string): number[] {
  if (!line.trim()) return [NO_RECORD.blank, 0, 0];
  const record = parseRecord(line);
  if (record) return [sessionKeyOf(record), keyOf(record.id), Date.parse(record.ts) || 0];
  const { v = 1 } = objectOf(parseJson(line));
  return [v === 1 ? NO_RECORD.torn : NO_RECORD.otherVersion, 0, 0];
}

/** A file of records as it was when opened, whatever is appended or pruned later. */
export class RecordFile<T extends AnyRecord = AnyRecord> implements Disposable {
  /** `null` if the file is missing, and then it has no lines. */
  readonly file: Deno.FsFile | null;
  /** How many lines have their line feed. One more may still be being written. */
  readonly wholeLines: number;
  /** How many bytes had to be read, for want of a table that knew them. */
  readonly scannedBytes: number;
  #block: { start: number; bytes: Uint8Array } = { start: -Infinity, bytes: new Uint8Array() };

  /** A table made earlier is used as far as it goes, if it fits the file. */
  constructor(readonly path: string, readonly table: Table = new Table(WIDTH)) {
    this.file = unlessMissing(() => Deno.openSync(path), null);
    if (table.length && !this.#fits(table.length - 1)) table.length = 0;
    const from = this.startOf(table.length);
    const add = (line: string, end: number): void => table.push([end, ...describe(line)]);
    const rest = this.file && eachLine(this.file, from, add);
    this.wholeLines = table.length;
    this.scannedBytes = this.startOf(table.length) - from;
    if (rest) add(rest.line, rest.end);
  }

  /** Lines are only appended or removed, so if one is still in its place, all before it are. */
  #fits(row: number): boolean {
    const [start, end] = [this.startOf(row), this.startOf(row + 1)];
    const size = this.file?.statSync().size ?? 0;
    if (![start, end].every(Number.isInteger) || start < 0 || end <= start || end > size) {
      return false;
    }
    const cells = describe(this.line(row));
    return cells[0]! > 0 && cells.every((cell, n) => cell === this.table.at(row, SESSION + n));
  }

  /** The offset where a line starts, or after the last one where the next will. */
  startOf(row: number): number {
    return row && this.table.at(row - 1, END);
  }

  /** The key of a line's session, or one of {@linkcode NO_RECORD}. */
  sessionOf(row: number): number {
    return this.table.at(row, SESSION);
  }

  /** The key of a record's id. */
  idOf(row: number): number {
    return this.table.at(row, ID);
  }

  /** A record's time, in epoch milliseconds. */
  timeOf(row: number): number {
    return this.table.at(row, TIME);
  }

  /** A line's bytes, with its line feed. */
  bytes(row: number): Uint8Array {
    const [start, end] = [this.startOf(row), this.startOf(row + 1)];
    const last = this.#block;
    if (start < last.start || end > last.start + last.bytes.length) {
      // Where lines are read one after another, in either direction, the next ones come along.
      const gap = Math.max(last.start - end, start - last.start - last.bytes.length);
      const margin = gap < NEAR_BYTES ? Math.min(last.bytes.length, BLOCK_BYTES) : 0;
      const from = Math.max(0, start - margin);
      this.#block = { start: from, bytes: readAt(this.file!, from, end + margin - from) };
    }
    return this.#block.bytes.subarray(start - this.#block.start, end - this.#block.start);
  }

  /** A line's text. */
  line(row: number): string {
    return decoder.decode(this.bytes(row));
  }

  /** The records on some lines. */
  *records(rows: Iterable<number>): Generator<T> {
    for (const row of rows) {
      const record = parseRecord<T>(this.line(row));
      if (record) yield record;
    }
  }

  /** The lines that pass a test, in the file's order. */
  rowsWhere(isWanted: (session: number, row: number) => boolean): Uint32Array {
    const rows = new Uint32Array(this.table.length);
    let count = 0;
    for (let row = 0; row < rows.length; row++) {
      if (isWanted(this.sessionOf(row), row)) rows[count++] = row;
    }
    return rows.subarray(0, count);
  }

  /** How many lines are skipped as unreadable. */
  get torn(): number {
    return this.rowsWhere((session) => session < 0).length;
  }

  /** The last line for each id, in order of the ids' first lines: of some sessions, or of all. */
  latest(sessions?: SessionKey[]): Uint32Array {
    const keys = sessions?.map(sessionKeyOf);
    const rows = this.rowsWhere((session) => keys ? keys.includes(session) : session > 0);
    // A hash table from each id to its place in `rows`, counted from 1.
    const places = new Uint32Array(rows.length * 2 + 1);
    let count = 0;
    for (const row of rows) {
      const id = this.idOf(row);
      let slot = id % places.length;
      while (places[slot] && this.idOf(rows[places[slot]! - 1]!) !== id) {
        slot = (slot + 1) % places.length;
      }
      places[slot] ||= ++count;
      rows[places[slot]! - 1] = row;
    }
    return rows.subarray(0, count);
  }

  /** Sorts lines by their records' times, oldest first. Those of one time keep their order. */
  byTime(rows: Uint32Array): Uint32Array {
    return rows.sort((a, b) => this.timeOf(a) - this.timeOf(b));
  }

  /** The table of a copy that has only some lines. */
  tableOf(rows: Uint32Array): Table {
    const table = new Table(WIDTH, new Float64Array((rows.length + SPARE_ROWS) * WIDTH));
    let end = 0;
    for (const row of rows) {
      end += this.startOf(row + 1) - this.startOf(row);
      table.push([end, this.sessionOf(row), this.idOf(row), this.timeOf(row)]);
    }
    return table;
  }

  [Symbol.dispose](): void {
    this.file?.close();
  }
}
