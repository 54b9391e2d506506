// The records of many files as one stream, of which only the places are held in memory.

import { readAt, tryOpen } from "../base/files.ts";
import { keyOf } from "../base/fingerprint.ts";
import { Table } from "../base/table.ts";
import { cursorOf, type Past } from "./follow.ts";
import { type AnyRecord, parseRecord, readRecords } from "./read.ts";
import { RecordFile } from "./record_file.ts";

/** The columns of a record's place. `PATH` is the number of its file. */
const [TIME, PATH, START, END, ID] = [0, 1, 2, 3, 4];
const decoder = new TextDecoder();

function recordAt<T extends AnyRecord>(path: string, places: Table, place: number): T | undefined {
  const start = places.at(place, START);
  const isIt = (record: T): boolean => keyOf(record.id) === places.at(place, ID);
  using file = tryOpen(path);
  const bytes = file && readAt(file, start, places.at(place, END) - start);
  const record = bytes && parseRecord<T>(decoder.decode(bytes));
  // A prune may have moved it since.
  return record && isIt(record) ? record : readRecords<T>(path).records.find(isIt);
}

function* oldestFirst<T extends AnyRecord>(paths: string[], places: Table): Generator<T> {
  const order = new Uint32Array(places.length).map((_, place) => place);
  for (const place of order.sort((a, b) => places.at(a, TIME) - places.at(b, TIME))) {
    const record = recordAt<T>(paths[places.at(place, PATH)]!, places, place);
    if (record) yield record;
  }
}

/** The records of some files, oldest first, with how many there are and how many lines are torn. */
export function mergeRecords<T extends AnyRecord>(
  paths: string[],
): Past<T> & { count: number; torn: number } {
  const places = new Table(5);
  const cursors: Past<T>["cursors"] = new Map();
  let torn = 0;
  paths.forEach((path, number) => {
    using source = new RecordFile(path);
    for (const row of source.latest()) {
      const span = [source.startOf(row), source.startOf(row + 1)];
      places.push([source.timeOf(row), number, ...span, source.idOf(row)]);
    }
    torn += source.torn;
    cursors.set(path, cursorOf(source));
  });
  return { records: oldestFirst<T>(paths, places), cursors, count: places.length, torn };
}
