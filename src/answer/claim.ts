// Makes sure that a request is answered at most once, even if the sender is killed.
//
// A sender holds a file lock while it works, and first records its attempt in a claim file. The
// system frees the lock of a killed process. An unfinished attempt with a free lock was therefore
// abandoned, and the next caller asks the host what became of it.

import { openPrivate, readJson, remove, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { DeliveryOutcome, Recipient } from "../hosts/delivery.ts";
import type { Row } from "../session/types.ts";
import { appendDecision } from "../store/append.ts";
import { scratchDir, scratchPrefix, type SessionKey } from "../store/layout.ts";
import { ANSWER_PREFIX, newDecision } from "../turn/records.ts";
import type { Outcome, Refusal } from "./refusal.ts";
import { type StateBeforePrompt, stateBeforePrompt, undoBlockedPrompt } from "./reopen.ts";
import { checkOpen, deliveryOf, type RequestRef } from "./route.ts";

/** How long Claude Code may take to submit a button's answer and report the outcome. */
const BUTTON_MS = 30_000;

/** One try at sending an answer. It holds none of the answer's text. */
export interface Attempt {
  id: string;
  /** In epoch milliseconds. */
  startedAt: number;
  to: Recipient;
  /** The answer's length, and the turn that it answers, for the decisions log. */
  chars: number;
  turn: string;
  /** For a prompt, the session's state before it was sent. */
  before?: StateBeforePrompt;
  /** Whether a button inside Claude Code sends it. No process of ours holds the lock meanwhile. */
  isFromButton?: boolean;
  /** Set once the answer has arrived, or may have. */
  isFinished?: boolean;
}

/** What the decisions log says of an answer. A later line with the same `id` replaces an earlier. */
interface LogEntry extends Partial<Pick<Attempt, "id" | "turn">> {
  outcome: Outcome;
  chars: number;
}

/** An attempt at answering a row's request. */
export function newAttempt(row: Row, chars: number): Attempt {
  const { host, session, profile, turn, transcript } = row;
  const to = { host, session, profile, turn, transcript };
  const answeredTurn = row.status === "replied" ? row.openCard?.turn : turn;
  return { id: crypto.randomUUID(), startedAt: Date.now(), to, chars, turn: answeredTurn ?? "" };
}

/** Scratch files are deleted after an hour, which also ends the claim of an unconfirmed answer. */
function claimFile(env: Env, ref: RequestRef): string {
  const name = `${scratchPrefix(ref)}${fingerprint(ref.card ?? "")}.answered`;
  return `${scratchDir(stateDir(env))}/${name}`;
}

/** Takes the lock on a request, or returns `null` if another sender holds it. */
export function tryLockRequest(env: Env, ref: RequestRef): Disposable | null {
  const file = openPrivate(`${claimFile(env, ref)}.lock`, { write: true });
  if (file.tryLockSync(true)) return file;
  file.close();
  return null;
}

/** The attempt that has claimed a request, if any. */
export function readAttempt(env: Env, ref: RequestRef): Attempt | null {
  return readJson<Attempt>(claimFile(env, ref));
}

/** Claims a request for an attempt. The caller holds the lock. */
export function recordAttempt(env: Env, ref: RequestRef, attempt: Attempt): void {
  writeJson(claimFile(env, ref), attempt);
}

/** Adds an answer's line to the decisions log. A failure to log must not hide the outcome. */
export async function logAnswer(
  env: Env,
  { host, session }: SessionKey,
  { id = crypto.randomUUID(), outcome, chars, turn = "" }: LogEntry,
): Promise<void> {
  const line = { id, ts: new Date().toISOString(), host, session, turn };
  const reason = `${ANSWER_PREFIX}${outcome}` as const;
  // Programs that count cards or failures ignore `skipped` lines.
  const decision = newDecision({ ...line, outcome: "skipped", reason, inputChars: chars });
  await appendDecision(stateDir(env), decision).catch(() => {});
}

/** Logs an attempt's outcome, and frees the request if the answer cannot have arrived. */
export async function finishAttempt(
  env: Env,
  ref: RequestRef,
  { outcome, ...attempt }: Attempt & { outcome: Outcome },
): Promise<void> {
  await logAnswer(env, ref, { ...attempt, outcome });
  try {
    if (outcome === "host-error" && attempt.before) {
      await undoBlockedPrompt(env, ref, attempt.before);
    }
    if (outcome !== "sent" && outcome !== "unconfirmed") remove(claimFile(env, ref));
    else recordAttempt(env, ref, { ...attempt, isFinished: true });
  } catch {
    // The attempt now looks abandoned, so the next caller asks the host about it.
  }
}

/** Withdraws an attempt that was cut short, and returns what the host says became of it. */
export async function withdraw(env: Env, { to, id, startedAt }: Attempt): Promise<DeliveryOutcome> {
  const delivery = await deliveryOf(to.host);
  const outcome = await delivery?.withdraw(env, to, id, startedAt).catch(() => null);
  return outcome ?? "unconfirmed";
}

/** Finishes a killed sender's attempt, if there is one. The caller holds the request's lock. */
export async function recoverAttempt(env: Env, ref: RequestRef): Promise<void> {
  const attempt = readAttempt(env, ref);
  if (!attempt || attempt.isFinished) return;
  if (attempt.isFromButton && Math.abs(Date.now() - attempt.startedAt) < BUTTON_MS) return;
  let outcome = await withdraw(env, attempt);
  // A host keeps no record of who answered a dialog, or of a button's press.
  const leavesNoRecord = attempt.isFromButton || !attempt.before;
  if (outcome === "not-taken" && leavesNoRecord && typeof await checkOpen(env, ref) === "string") {
    outcome = "unconfirmed";
  }
  await finishAttempt(env, ref, { ...attempt, outcome });
}

/** Claims a card for a button in Claude Code. Pass the outcome to {@linkcode settleCard}. */
export async function claimCard(env: Env, ref: RequestRef): Promise<Row | Refusal> {
  using held = tryLockRequest(env, ref);
  if (held) await recoverAttempt(env, ref);
  if (!held || readAttempt(env, ref)) return "already-sent";
  const open = await checkOpen(env, ref);
  if (typeof open === "string") return open;
  const before = stateBeforePrompt(env, ref);
  recordAttempt(env, ref, { ...newAttempt(open.row, 0), before, isFromButton: true });
  return open.row;
}

/** Logs a button's outcome, and finishes the attempt if {@linkcode claimCard} began one. */
export function settleCard(env: Env, ref: RequestRef, entry: LogEntry): Promise<void> {
  const { outcome, chars, turn } = entry;
  const attempt = outcome === "already-sent" ? null : readAttempt(env, ref);
  return attempt?.isFromButton
    ? finishAttempt(env, ref, { ...attempt, outcome, chars })
    : logAnswer(env, ref, { outcome, chars, turn });
}
