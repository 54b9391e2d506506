// Infers the events that no hook reported from the end of a transcript. This file is loaded only
// for a session whose transcript has grown.

import { fileVersion, tryStat } from "../base/files.ts";
import type { Settings } from "../config/schema.ts";
import type { Monitor } from "../hosts/monitor.ts";
import { readRecentTurns } from "../hosts/read.ts";
import { findFinal } from "../transcript/final.ts";
import type { Turn } from "../transcript/model.ts";
import {
  type Activity,
  isRunning,
  PROMPT_SLACK_MS,
  stoppedWithoutReply,
} from "../turn/activity.ts";
import { newRecord, type OutputRecord, recordId, stopKey } from "../turn/records.ts";
import { advance, type SessionEvent } from "./machine.ts";
import type { TranscriptObservation } from "./observations.ts";
import { answeredDialogs, waitingQuestion } from "./observe_calls.ts";
import { replyRef } from "./status.ts";
import type { StoredSession } from "./stored.ts";

/** Longer than a hook's deadline. After this much silence, no stop hook is coming. */
const HOOK_TIMEOUT_MS = 12_000;

const MAX_CACHED_TURNS = 200;

interface Context {
  monitor?: Monitor;
  hookAt: number;
  /** When the transcript changed, if it has since the last hook. */
  writtenAt?: number;
  /** How long the session has been silent. */
  silentMs: number;
  settings: Settings;
}

/** What happened at the end of a turn. `stop` stands for every stop that the turn had. */
type Ending = "continued" | "question" | "plan" | "interrupted" | "dequeued" | "error" | "stop";

/** Each session's last turn is cached, because a watcher polls the same few sessions. */
const cachedTurns = new Map<string, { version: string; turn: Turn | undefined }>();

async function lastTurn({ host, session, transcript }: StoredSession): Promise<Turn | undefined> {
  if (!transcript || !tryStat(transcript)?.isFile) return undefined;
  const version = [transcript, `${transcript}-wal`].map(fileVersion).join();
  const cached = cachedTurns.get(`${host}/${session}`);
  if (cached?.version === version) return cached.turn;
  const read = await readRecentTurns(transcript, { host, session, count: 1 }).catch(() => null);
  const turn = read?.turns.at(-1);
  if (cachedTurns.size >= MAX_CACHED_TURNS) cachedTurns.clear();
  cachedTurns.set(`${host}/${session}`, { version, turn });
  return turn;
}

/** How the transcript's last turn relates to the last turn that the hooks reported. */
function relativePosition(
  turn: Turn,
  activity: Activity,
  hookAt: number,
): "earlier" | "same" | "later" {
  if (turn.id === activity.turn) return "same";
  if (activity.pastTurns.includes(turn.id)) return "earlier";
  const began = Date.parse(turn.ts ?? "");
  const isAtWork = activity.state === "working" && !activity.queued;
  if (began > hookAt + (isAtWork ? PROMPT_SLACK_MS : 0)) return "later";
  return isAtWork && !(began >= Date.parse(activity.ts) - PROMPT_SLACK_MS) ? "earlier" : "same";
}

/**
 * What the hooks missed in a turn that is still running. No hook reports that another hook has sent
 * the turn back, and some hosts do not report a question or a plan.
 */
function endingOfOpenTurn(turn: Turn, activity: Activity): Ending | null {
  if (activity.state === "idle") {
    const { repairRequest, repairReply } = findFinal(turn);
    const isOurs = repairRequest !== null && repairReply === null;
    return !isOurs && turn.steps.some(({ kind }) => kind === "redrive") ? "continued" : null;
  }
  const last = turn.steps.at(-1);
  const asks = last?.kind === "tool" && last.result === null && last.asked?.[0]?.kind;
  return asks && isRunning(activity) && !activity.dialogs.length ? asks : null;
}

function missedEnding(turn: Turn, activity: Activity, silentMs: number): Ending | null {
  if (turn.end === "open" && !turn.closed) return endingOfOpenTurn(turn, activity);
  if (!isRunning(activity)) {
    const cameWithoutText = activity.state === "idle" && stoppedWithoutReply(activity);
    return cameWithoutText ? turn.end === "error" ? "error" : "stop" : null;
  }
  if (turn.end === "interrupted") return "interrupted";
  const isOver = silentMs >= HOOK_TIMEOUT_MS;
  if (activity.queued && activity.stopped) {
    // Our stop hook has run. The queued prompt either joined this turn or begins the next.
    const hasJoined = turn.steps.some(({ kind }) => kind === "steer");
    return isOver || (hasJoined && turn.closed) ? "dequeued" : null;
  }
  if (!isOver && (!turn.closed || activity.queued)) return null;
  return turn.end === "error" ? "error" : "stop";
}

/** The records that the stop hook would have written for a turn. */
async function missedRecords(
  stored: StoredSession,
  turn: Turn,
  { settings, ts }: { settings: Settings; ts: string },
): Promise<OutputRecord[]> {
  const { judgeReplies } = await import("../turn/judge.ts");
  return judgeReplies(turn, settings).map((reply) => {
    const id = recordId(stored, stopKey(turn.id, reply.stop));
    const record = newRecord({ ...stored, id, ts, turn: turn.id }, reply);
    return settings.output === "full" ? record : { ...record, reply: "", repairReply: undefined };
  });
}

async function missedEvents(
  stored: StoredSession,
  turn: Turn,
  { hookAt, writtenAt, silentMs, settings }: Context,
): Promise<Pick<TranscriptObservation, "events" | "records" | "error">> {
  // No turn has begun since an undo, so the turn that the hooks last reported is gone.
  if (turn.undoneAfter && writtenAt && stored.activity.open && !isRunning(stored.activity)) {
    const ts = new Date(writtenAt).toISOString();
    return { events: [{ kind: "rewound", turn: null, ts }], records: [] };
  }
  const position = relativePosition(turn, stored.activity, hookAt);
  if (position === "earlier") return { events: [], records: [] };
  const events: SessionEvent[] = position === "later"
    ? [{ kind: "prompt", by: turn.origin, hash: null, turn: turn.id, ts: turn.ts! }]
    : [];
  const activity = events.reduce(advance, stored.activity);
  const kind = missedEnding(turn, activity, silentMs);
  const when = { turn: null, ts: new Date(writtenAt ?? stored.activity.ts).toISOString() };
  const records = kind === "stop" ? await missedRecords(stored, turn, { settings, ...when }) : [];
  if (kind === "stop") {
    const stop = { ...when, kind, background: turn.background } as const;
    const replies = records.length || !isRunning(activity) ? records.map(replyRef) : [null];
    events.push({ ...when, kind: "dequeued" }, ...replies.map((reply) => ({ ...stop, reply })));
  } else if (kind === "question" || kind === "plan") {
    const call = `step-${turn.steps.length}`;
    events.push({ ...when, kind: "dialog", dialog: { kind, tool: null, call, agent: null } });
  } else if (kind === "error") {
    events.push({ ...when, kind, cause: turn.error?.cause });
  } else if (kind) {
    events.push({ ...when, kind });
  }
  return { events, records, error: turn.error };
}

/** What a session's transcript shows that its hooks have not reported. */
export async function observeTranscript(
  stored: StoredSession,
  context: Context,
): Promise<Omit<TranscriptObservation, "heardAt">> {
  const turn = await lastTurn(stored);
  // If the host has already closed the turn, a dialog that is still open was reported late.
  const hasNews = turn && (context.writtenAt || (turn.closed && turn.id === stored.activity.turn));
  const missed = hasNews ? await missedEvents(stored, turn, context) : { events: [], records: [] };
  const calls =
    turn?.steps.filter((step) => step.kind === "tool").filter((call) => !call.subagent) ?? [];
  const answered = await answeredDialogs(stored, calls, context);
  return { ...missed, answered, asked: waitingQuestion(calls) };
}
