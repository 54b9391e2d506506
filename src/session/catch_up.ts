// What a transcript shows that no hook told us. Loaded only for a session whose transcript has grown.

import { fileVersion, tryStat } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import type { Settings } from "../config/schema.ts";
import type { Monitor, ToolCall } from "../hosts/monitor.ts";
import { readRecentTurns } from "../hosts/read.ts";
import { findFinal } from "../transcript/final.ts";
import type { Turn } from "../transcript/model.ts";
import { type Activity, isRunning, PROMPT_SLACK_MS } from "../turn/activity.ts";
import { newRecord, recordId, stopKey } from "../turn/records.ts";
import { advance } from "./machine.ts";
import type { Found } from "./standing.ts";
import { replyRef } from "./status.ts";
import type { StoredSession } from "./stored.ts";
import { isRunningCommand } from "./window.ts";

/** Past a hook's deadline: by now, a stop that is coming has come. */
const HOOK_PATIENCE_MS = 12_000;

interface Evidence {
  monitor?: Monitor;
  /** When the transcript changed, if it has since the last hook. */
  writtenAt?: number;
  /** For how long nothing has. */
  silentMs: number;
  settings: Settings;
}

/** A watcher asks again and again about the same few sessions. */
const lastTurns = new Map<string, { version: string; turn: Turn | undefined }>();
const MAX_REMEMBERED = 200;

async function lastTurn({ host, session, transcript }: StoredSession): Promise<Turn | undefined> {
  if (!transcript || !tryStat(transcript)?.isFile) return undefined;
  const version = [transcript, `${transcript}-wal`].map(fileVersion).join();
  const known = lastTurns.get(`${host}/${session}`);
  if (known?.version === version) return known.turn;
  const read = await readRecentTurns(transcript, { host, session, count: 1 }).catch(() => null);
  const turn = read?.turns.at(-1);
  if (lastTurns.size >= MAX_REMEMBERED) lastTurns.clear();
  lastTurns.set(`${host}/${session}`, { version, turn });
  return turn;
}

/** Where the transcript's last turn lies from the one that the hooks last told of. */
function placeOf(turn: Turn, activity: Activity, heardAt: number): "earlier" | "same" | "later" {
  if (turn.id === activity.turn) return "same";
  if (activity.pastTurns.includes(turn.id)) return "earlier";
  const began = Date.parse(turn.ts ?? "");
  const isAtWork = activity.state === "working" && !activity.queued;
  if (began > heardAt + (isAtWork ? PROMPT_SLACK_MS : 0)) return "later";
  return isAtWork && !(began >= Date.parse(activity.ts) - PROMPT_SLACK_MS) ? "earlier" : "same";
}

/** Applies the stops of a turn with the records that the stop hook would have written. */
async function replayMissedStops(
  stored: StoredSession,
  turn: Turn,
  { settings, ts }: { settings: Settings; ts: string },
): Promise<Found> {
  const { judgeReplies } = await import("../turn/judge.ts");
  const records = judgeReplies(turn, settings).map((reply) => {
    const id = recordId(stored, stopKey(turn.id, reply.stop));
    const record = newRecord({ ...stored, id, ts, turn: turn.id }, reply);
    return settings.output === "full" ? record : { ...record, reply: "", repairReply: undefined };
  });
  const stop = { kind: "stop", turn: null, ts, background: turn.background } as const;
  let activity = { ...stored.activity, queued: false };
  for (const reply of records.length ? records.map(replyRef) : [null]) {
    activity = advance(activity, { ...stop, reply });
  }
  return { activity, missed: records.find(({ id }) => id === activity.open?.id) };
}

/** No hook tells that another hook has sent a turn back, and not every host's tells of a question. */
function followOpenTurn(
  activity: Activity,
  turn: Turn,
  when: { turn: null; ts: string },
): Activity {
  if (activity.state === "idle") {
    const { request, answer } = findFinal(turn);
    const isOurs = request !== null && answer === null;
    const wasSentBack = !isOurs && turn.steps.some(({ kind }) => kind === "redrive");
    return wasSentBack ? advance(activity, { ...when, kind: "continued" }) : activity;
  }
  const last = turn.steps.at(-1);
  const asks = last?.kind === "tool" && last.result === null &&
    last.asked?.[0]?.kind === "question";
  if (!asks || !isRunning(activity) || activity.dialogs.length) return activity;
  const dialog = { kind: "question", tool: last.name, call: last.name, agent: null } as const;
  return advance(activity, { ...when, kind: "dialog", dialog });
}

async function followTurn(stored: StoredSession, turn: Turn, evidence: Evidence): Promise<Found> {
  let { activity } = stored;
  const place = placeOf(turn, activity, stored.seen?.at ?? Date.parse(activity.ts));
  if (place === "earlier") return { activity };
  const when = { turn: null, ts: new Date(evidence.writtenAt ?? activity.ts).toISOString() };
  if (place === "later") {
    const prompt = { kind: "prompt", by: turn.origin, print: null } as const;
    // Only a hook's word counts as a receipt, and a queued prompt has been counted already.
    const { prompts, lastPrompt } = activity;
    const begun = advance(activity, { ...prompt, turn: turn.id, ts: turn.ts! });
    activity = { ...begun, prompts, lastPrompt };
  }
  if (turn.end === "open" && !turn.closed) {
    return { activity: followOpenTurn(activity, turn, when) };
  }
  const replay = (): Promise<Found> =>
    replayMissedStops({ ...stored, activity }, turn, { ...evidence, ts: when.ts });
  if (!isRunning(activity)) {
    // The stop came without text, and the transcript has caught up since.
    const isTextless = activity.state === "idle" && activity.stopped && !activity.open;
    const found = isTextless ? await replay() : undefined;
    return found?.missed ? found : { activity };
  }
  if (turn.end === "interrupted") {
    return { activity: advance(activity, { ...when, kind: "interrupted" }) };
  }
  const isOver = evidence.silentMs >= HOOK_PATIENCE_MS;
  if (activity.queued && activity.stopped) {
    // Our stop has come. The prompt that was queued either joined this turn or begins the next.
    const hasJoined = turn.steps.some(({ kind }) => kind === "steer");
    const isDone = isOver || (hasJoined && turn.closed);
    return { activity: isDone ? advance(activity, { ...when, kind: "dequeued" }) : activity };
  }
  if (!isOver && (!turn.closed || activity.queued)) return { activity };
  if (turn.end === "error") return { activity: advance(activity, { ...when, kind: "error" }) };
  return await replay();
}

const VERBS: readonly (readonly [tools: RegExp, verb: string])[] = [
  [/bash|shell|exec|terminal/i, "Run"],
  [/edit|write|patch|replace|create/i, "Change"],
  [/^(read|view)/i, "Read"],
  [/fetch/i, "Open"],
];

/** A call in a few words, as in `Run: npm install`. */
function wording({ name, detail, asked: [first] = [] }: ToolCall): string {
  if (first) return first.kind === "plan" ? "Approve its plan, or send it back." : first.text;
  const verb = !name.includes("__") && VERBS.find(([tools]) => tools.test(name))?.[1];
  return `${verb || name}: ${detail}`;
}

/** Drops the dialogs whose call has begun or has its result, and words the newest of the rest. */
async function followDialogs(
  found: Found,
  { windows = [], transcript }: StoredSession,
  { turn, monitor, writtenAt }: Evidence & { turn: Turn | undefined },
): Promise<Found> {
  const mainCalls = turn?.steps.filter((step) => step.kind === "tool")
    .filter(({ subagent }) => !subagent) ?? [];
  const dialogs = [];
  let wanted: string | undefined;
  for (const dialog of found.activity.dialogs) {
    const { agent, call, tool, ts } = dialog;
    const calls = agent ? await monitor?.subagentCalls?.(transcript ?? "", agent) ?? [] : mainCalls;
    const own = calls.filter(({ name, detail }) => call === name || call === fingerprint(detail));
    const isAnswered = own.length > 0 && own.every(({ result }) => result !== null);
    // Until the file has grown, the call that has a result may be an earlier one like it.
    if (isAnswered && (writtenAt || agent)) continue;
    const waiting = calls.filter(({ name, result }) => result === null && (!tool || name === tool));
    const asking = own.at(-1) ?? (waiting.length === 1 ? waiting[0] : undefined);
    const hasBegun = asking &&
      windows.some((window) => isRunningCommand(window, asking.detail, Date.parse(ts)));
    if (hasBegun) continue;
    dialogs.push(dialog);
    wanted = asking && wording(asking);
  }
  return { ...found, activity: { ...found.activity, dialogs }, wanted };
}

/** A session's activity, brought up to what its transcript shows. */
export async function catchUp(stored: StoredSession, evidence: Evidence): Promise<Found> {
  const turn = await lastTurn(stored);
  // A dialog that is heard of after the host has closed its turn came late.
  const found = turn && (evidence.writtenAt || (turn.closed && turn.id === stored.activity.turn))
    ? await followTurn(stored, turn, evidence)
    : { activity: stored.activity };
  return await followDialogs(found, stored, { ...evidence, turn });
}
