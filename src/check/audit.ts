// Judges every turn of one transcript.

import { Buffer } from "node:buffer";
import { processReply } from "../card/process.ts";
import type { CardOptions, Result } from "../card/types.ts";
import { loadSettings } from "../config/load.ts";
import { readSessions, type SessionTurn, UnreadableError } from "../hosts/read.ts";
import { modifiedAt } from "../base/files.ts";
import { exemptionIn, textAt } from "../transcript/final.ts";
import { type Filter, matchesFilter } from "../store/filter.ts";
import type { HostId, SessionInfo, Turn, TurnEnd } from "../transcript/model.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { type JudgedTurn, judgeTurn } from "../turn/judge.ts";
import { turnExemption } from "../turn/ask.ts";
import { ORPHAN_MS, type TurnExemption } from "../turn/records.ts";
import { decidedBy, type FirstDecision, sessionName } from "./first_decisions.ts";

/** These must be plain data, because each worker gets a copy. */
export interface AuditOptions extends Filter {
  /** Read every file as this host's transcript. Set when `--host` names exactly one. */
  host?: HostId;
  /** Count every turn as active. */
  all: boolean;
  /** Give a record for every turn, not only for findings. */
  everyRecord: boolean;
  now: number;
  decisions: Map<string, FirstDecision>;
}

/** One line of `check --json`. */
export interface TurnRecord extends Result {
  type: "turn";
  file: string;
  line: number;
  host: HostId;
  session: string;
  turn: string;
  ts: string | null;
  end: TurnEnd;
  inactive: boolean;
  finding: boolean;
  /** Whether the agent was asked for a repair. */
  asked: boolean;
  excuse: AuditExemption | null;
}

/** What one turn adds to the report. */
export interface AuditedTurn {
  /** Identifies the turn, so that copies of it are counted once. */
  key: string;
  card: boolean;
  inactive: boolean;
  /** Whether Plain Speak was active by then, regardless of `--all`. */
  active: boolean;
  /** The length of the final message, as a decision gives it. */
  replyChars: number;
  record: TurnRecord | null;
}

/** How reading a file went. */
export interface FileOutcome {
  badLines: number;
  /** Whether it has turns, and all of them are a subagent's. */
  subagent: boolean;
  failure: Pick<UnreadableError, "kind" | "message"> | null;
}

const GIST_CHARS = 100;
const NO_REPLY = processReply("");
const optionsByFolder = new Map<string | null, CardOptions>();

/** One character for each byte. This is several times faster than decoding UTF-8. */
function view(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

async function optionsFor(cwd: string | null): Promise<CardOptions> {
  if (!optionsByFolder.has(cwd)) {
    optionsByFolder.set(cwd, (await loadSettings(Deno.env, cwd)).settings);
  }
  return optionsByFolder.get(cwd)!;
}

function gist(text: string): string {
  return `${text.length} ${text.slice(0, GIST_CHARS)}`;
}

/** The stop hook's exemptions, plus a session that is off and a repair that is still running. */
type AuditExemption = TurnExemption | "off" | "in-flight";

/** The exemption that the transcript shows for a turn, or `null` if it shows none. */
function exemptionFor(turn: Turn, judged: JudgedTurn, now: number): AuditExemption | null {
  if (turn.off) return "off";
  if (judged.asked) {
    const isRecent = now - Date.parse(turn.ts ?? "") < ORPHAN_MS;
    return turn.end === "open" && isRecent ? "in-flight" : null;
  }
  const stop = { sentBack: judged.sentBack, exemption: exemptionIn(turn) };
  return turnExemption(stop, turn.background === true);
}

/** Whether a reply shows that the agent had the directive. An invalid card shows that too. */
function showsPlainSpeak({ asked, result: { card, reason } }: JudgedTurn): boolean {
  return asked || card !== null || reason === "declined" || reason === "invalid-card";
}

/** Judges one session's turns in order. */
function sessionAudit(
  info: SessionInfo,
  { file, job, options }: { file: string; job: AuditOptions; options: CardOptions },
): (turn: Turn, next: Turn | undefined) => AuditedTurn | null {
  const decision = job.decisions.get(sessionName(info));
  let active = false;
  return (turn, next) => {
    const judged = judgeTurn(turn, options);
    const result = judged?.result ?? NO_REPLY;
    active ||= turn.directed || (judged !== null && showsPlainSpeak(judged)) ||
      (decision !== undefined && decidedBy(decision, { turn, next }));
    if (job.since && (turn.ts ? Date.parse(turn.ts) : modifiedAt(file) ?? job.now) < job.since) {
      return null;
    }
    const excuse = judged && result.repair ? exemptionFor(turn, judged, job.now) : null;
    const inactive = !active && !job.all;
    const finding = !inactive && result.repair !== null && !excuse;
    const { id, rowId, ts, end, prompt } = turn;
    const where = { file, line: judged?.line ?? turn.line, host: info.host, session: info.id };
    const state = { end, inactive, finding, asked: judged?.asked ?? false, excuse };
    const showsReply = job.everyRecord && result.reason !== "too-large";
    return {
      // A forked session keeps its turn ids. The text is included because ids can collide.
      key: fingerprint(`${info.host} ${rowId ?? id} ${ts} ${gist(prompt)} ${gist(result.reply)}`),
      card: result.card !== null,
      inactive,
      active,
      replyChars: textAt(turn, judged?.step ?? null)?.length ?? 0,
      record: finding || job.everyRecord
        ? {
          type: "turn",
          ...where,
          turn: id,
          ts,
          ...state,
          ...result,
          ...!showsReply && { reply: "" },
        }
        : null,
    };
  };
}

/** Audits a file, and emits each turn as soon as it is judged. Subagents are left out. */
export async function auditFile(
  file: string,
  job: AuditOptions,
  emit: (audited: AuditedTurn) => void,
): Promise<FileOutcome> {
  const outcome: FileOutcome = { badLines: 0, subagent: false, failure: null };
  const onBadLines = (count: number): void => void (outcome.badLines = count);
  let waiting: SessionTurn | undefined;
  let audit: ReturnType<typeof sessionAudit>;
  const settle = (next: Turn | undefined): void => {
    const audited = waiting && audit(waiting.turn, next);
    if (audited) emit(audited);
  };
  try {
    for await (const item of readSessions(file, { host: job.host, lean: true, view, onBadLines })) {
      const { info, turn } = item;
      outcome.subagent = info.subagent && !waiting;
      if (info.subagent || !matchesFilter(job, info)) continue;
      const continues = info === waiting?.info;
      settle(continues ? turn : undefined);
      if (!continues) {
        audit = sessionAudit(info, { file, job, options: await optionsFor(info.cwd) });
      }
      waiting = item;
    }
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    outcome.failure = { kind: error.kind, message: error.message };
  }
  settle(undefined);
  return outcome;
}
