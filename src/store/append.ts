import { stripControls } from "../card/controls.ts";
import type { Settings } from "../config/schema.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { lock, openPrivate, readAt, writeAll } from "../base/files.ts";
import { decisionsFile, outputFile, recordsLock } from "./layout.ts";

const NEWLINE = 0x0a;

function writeLine(path: string, line: string): void {
  using file = openPrivate(path, { read: true, append: true });
  // If the last writer was killed in the middle of a line, start a new line.
  const { size } = file.statSync();
  const torn = size > 0 && readAt(file, size - 1, 1)[0] !== NEWLINE;
  writeAll(file, `${torn ? "\n" : ""}${line}\n`);
}

async function appendLine(root: string, path: string, line: string): Promise<void> {
  using _held = await lock(recordsLock(root));
  writeLine(path, line);
}

/** Adds a line to the decisions log without taking the lock. A concurrent prune may lose it. */
export function appendDecisionNow(root: string, decision: Decision): void {
  writeLine(decisionsFile(root), JSON.stringify(decision));
}

/** Adds a line to the decisions log. */
export function appendDecision(root: string, decision: Decision): Promise<void> {
  return appendLine(root, decisionsFile(root), JSON.stringify(decision));
}

/** Adds a record to a session's output, without control characters. `output` limits its text. */
export async function appendOutput(
  root: string,
  record: OutputRecord,
  output: Settings["output"],
): Promise<void> {
  if (output === "off") return;
  const kept = output === "card" ? { ...record, reply: "", repairReply: undefined } : record;
  const line = JSON.stringify(
    kept,
    (_key, value) => typeof value === "string" ? stripControls(value) : value,
  );
  await appendLine(root, outputFile(root, record), line);
}
