// Counts what an audit finds, and formats the report.

import { counted } from "../base/words.ts";
import type { AuditedTurn, FileOutcome, TurnRecord } from "./audit.ts";
import type { Input } from "./inputs.ts";

/** The last line of `check --json`. */
interface Summary {
  type: "summary";
  files: number;
  /** The inactive ones included. */
  turns: number;
  cards: number;
  findings: number;
  inactive: number;
  badLines: number;
  unreadable: number;
}

/** The running totals of an audit. */
export class Tally {
  readonly summary: Summary = {
    type: "summary",
    files: 0,
    turns: 0,
    cards: 0,
    findings: 0,
    inactive: 0,
    badLines: 0,
    unreadable: 0,
  };
  /** Whether Plain Speak was active in any turn. */
  wasActive = false;
  #seen = new Set<string>();

  /** Counts a turn. Returns `false` if a copy of it was counted before. */
  addTurn({ key, card, inactive, active, record }: AuditedTurn): boolean {
    if (this.#seen.has(key)) return false;
    this.#seen.add(key);
    this.summary.turns++;
    this.wasActive ||= active;
    if (card) this.summary.cards++;
    if (inactive) this.summary.inactive++;
    if (record?.finding) this.summary.findings++;
    return true;
  }

  /** Counts a file. Returns a message for the user, if there is one. */
  addFile({ path, named, expected }: Input, outcome: FileOutcome): string | null {
    const { failure, badLines, subagent } = outcome;
    if (!failure) {
      this.summary.files++;
      this.summary.badLines += badLines;
      if (subagent && named) {
        return `${path}: a subagent's own transcript, whose replies need no card; name the main session's`;
      }
      return badLines ? `${path}: skipped ${counted(badLines, "line")} that did not parse` : null;
    }
    if (failure.kind === "other-host") return named ? failure.message : null;
    if (failure.kind !== "access" && !expected) return null;
    this.summary.unreadable++;
    return failure.message;
  }
}

function hintFor({ repair, reason, asked }: TurnRecord): string {
  const fault = repair === "missing-questions"
    ? "the card asks for answers but lists no question with options"
    : reason === "invalid-card"
    ? "the card needs a TLDR and one other section, none repeated"
    : "the reply has no card";
  return asked
    ? `${fault}; the agent was asked once and did not fix it`
    : `${fault}; no repair was asked for (see: plain-speak doctor)`;
}

/** A finding as `file:line: rule: hint`. */
export function findingLine(record: TurnRecord): string {
  return `${record.file}:${record.line}: ${record.repair}: ${hintFor(record)}`;
}

/** The totals as a sentence or two. */
export function summaryText(summary: Summary): string {
  const { files, turns, cards, findings, inactive, badLines, unreadable } = summary;
  const counts = [
    counted(cards, "card"),
    counted(findings, "finding"),
    inactive && `${inactive} inactive`,
    badLines && counted(badLines, "bad line"),
    unreadable && counted(unreadable, "unreadable file"),
  ];
  const totals = `${counted(turns, "turn")} in ${counted(files, "file")}: ` +
    `${counts.filter(Boolean).join(", ")}.`;
  return inactive
    ? `${totals}\nInactive turns are from before Plain Speak was on; --all checks them too.`
    : totals;
}
