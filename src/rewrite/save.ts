// Stores cards for old turns. Viewers treat a file's last line as its newest, so order matters.

import type { Settings } from "../config/schema.ts";
import { appendOutput } from "../store/append.ts";
import { lock } from "../base/files.ts";
import type { Line } from "../base/json_lines.ts";
import { compactLock, outputFile, sessionLock } from "../store/layout.ts";
import { isOtherVersion, parseRecord, readRecords } from "../store/read.ts";
import { replaceLines } from "../store/replace.ts";
import type { OutputRecord } from "../turn/records.ts";

function byTime(a: OutputRecord, b: OutputRecord): number {
  return Date.parse(a.ts) - Date.parse(b.ts);
}

/** Adds a record, unless its reply was given a card meanwhile. The newest record stays last. */
export async function saveRecord(
  root: string,
  record: OutputRecord,
  output: Settings["output"],
): Promise<void> {
  // The hooks write under this lock too, so `newest` cannot be out of date.
  using _held = await lock(sessionLock(root, record));
  const { records } = readRecords<OutputRecord>(outputFile(root, record));
  const stored = records.find(({ id }) => id === record.id);
  if (stored?.card) return;
  // `ts` is the turn's time, which may be further back than records are kept.
  const dated = { ...stored, ...record, rewrittenAt: new Date().toISOString() };
  await appendOutput(root, dated, output);
  const newest = records.sort(byTime).at(-1);
  if (newest && byTime(newest, record) > 0) await appendOutput(root, newest, output);
}

/** Lines in an unknown format, then the last version of each record in order of time. */
function inOrder(lastFirst: Iterable<Line>): Line[] {
  const lines = [...lastFirst].reverse();
  const latest = new Map<string, { line: Line; record: OutputRecord }>();
  for (const line of lines) {
    const record = parseRecord<OutputRecord>(line.text);
    if (record) latest.set(record.id, { line, record });
  }
  const sorted = [...latest.values()].sort((a, b) => byTime(a.record, b.record));
  return [...lines.filter(({ text }) => isOtherVersion(text)), ...sorted.map(({ line }) => line)];
}

/**
 * Sorts a session's records by time and removes the repeats. If every stored record is older than
 * `newest`, that is stored too. Otherwise an old card's question would appear to be open.
 */
export async function sortRecords(
  root: string,
  newest: OutputRecord,
  output: Settings["output"],
): Promise<void> {
  const path = outputFile(root, newest);
  const { records } = readRecords<OutputRecord>(path);
  if (!records.some(({ reason }) => reason === "rewritten")) return;
  if (records.every((record) => record.id !== newest.id && byTime(record, newest) <= 0)) {
    await saveRecord(root, newest, output);
  }
  using _held = await lock(compactLock(root));
  await replaceLines(root, path, inOrder);
}
