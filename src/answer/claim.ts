// Makes sure that a request is answered at most once, even if the sender is killed.
//
// A sender holds a file lock while it works, and first records its attempt in a claim file. The
// system frees the lock of a killed process. An unfinished attempt with a free lock was therefore
// abandoned, and the next caller asks the host what became of it.

import { openPrivate, readJson, remove, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Row } from "../session/types.ts";
import { appendDecision } from "../store/append.ts";
import { scratchDir, scratchPrefix, type SessionKey } from "../store/layout.ts";
import { ANSWER_PREFIX, newDecision } from "../turn/records.ts";
import type { Outcome, Refusal } from "./refusal.ts";
import { type Snapshot, takeSnapshot, undoBlockedPrompt } from "./reopen.ts";
import { checkOpen } from "./route.ts";

/** Names the request that an answer is for. */
export interface CardRef extends SessionKey {
  /** The request's `id`, as `--card` takes it. */
  card: string | null;
}

/** One try at sending an answer. It holds none of the answer's text. */
export interface Attempt {
  id: string;
  /** The answer's length, and the turn that it answers, for the decisions log. */
  chars: number;
  turn: string;
  /** The host's own folder. */
  profile: string | null;
  /** For a prompt, the session's state before it was sent. */
  before?: Snapshot;
  /** Set once the answer has arrived, or may have. */
  isFinished?: boolean;
}

/** Scratch files are deleted after an hour, which also ends the claim of an unconfirmed answer. */
function claimFile(env: Env, ref: CardRef): string {
  const name = `${scratchPrefix(ref)}${fingerprint(ref.card ?? "")}.answered`;
  return `${scratchDir(stateDir(env))}/${name}`;
}

/** Takes the lock on a request, or returns `null` if another sender holds it. */
export function tryLockRequest(env: Env, ref: CardRef): Disposable | null {
  const file = openPrivate(`${claimFile(env, ref)}.lock`, { write: true });
  if (file.tryLockSync(true)) return file;
  file.close();
  return null;
}

/** The attempt that has claimed a request, if any. */
export function readAttempt(env: Env, ref: CardRef): Attempt | null {
  return readJson<Attempt>(claimFile(env, ref));
}

/** Claims a request for an attempt. The caller holds the lock. */
export function recordAttempt(env: Env, ref: CardRef, attempt: Attempt): void {
  writeJson(claimFile(env, ref), attempt);
}

/** Adds an answer's line to the decisions log. A failure to log must not hide the outcome. */
export async function logAnswer(
  env: Env,
  { host, session }: SessionKey,
  { outcome, chars, turn = "" }: { outcome: Outcome; chars: number; turn?: string },
): Promise<void> {
  const line = { id: crypto.randomUUID(), ts: new Date().toISOString(), host, session, turn };
  const reason = `${ANSWER_PREFIX}${outcome}` as const;
  // Programs that count cards or failures ignore `skipped` lines.
  const decision = newDecision({ ...line, outcome: "skipped", reason, inputChars: chars });
  await appendDecision(stateDir(env), decision).catch(() => {});
}

/** Logs an attempt's outcome, and frees the request if the answer cannot have arrived. */
export async function finishAttempt(
  env: Env,
  ref: CardRef,
  { outcome, ...attempt }: Attempt & { outcome: Outcome },
): Promise<void> {
  try {
    if (outcome === "host-error" && attempt.before) {
      await undoBlockedPrompt(env, ref, attempt.before);
    }
    if (outcome !== "sent" && outcome !== "unconfirmed") remove(claimFile(env, ref));
    else recordAttempt(env, ref, { ...attempt, isFinished: true });
  } catch {
    // The attempt now looks abandoned, so the next caller asks the host about it.
  }
  await logAnswer(env, ref, { ...attempt, outcome });
}

/** Claims a card for a button in Claude Code. Pass the outcome to {@linkcode settleCard}. */
export async function claimCard(env: Env, ref: CardRef): Promise<Row | Refusal> {
  using held = tryLockRequest(env, ref);
  if (!held || readAttempt(env, ref)) return "already-sent";
  const open = await checkOpen(env, ref);
  if (typeof open === "string") return open;
  const before = takeSnapshot(env, ref);
  recordAttempt(env, ref, { id: "", chars: 0, turn: "", profile: null, before, isFinished: true });
  return open.row;
}

/** Finishes what {@linkcode claimCard} began. */
export function settleCard(
  env: Env,
  ref: CardRef,
  { outcome, chars, turn = "" }: Parameters<typeof logAnswer>[2],
): Promise<void> {
  if (outcome === "already-sent") return logAnswer(env, ref, { outcome, chars, turn });
  const before = readAttempt(env, ref)?.before;
  return finishAttempt(env, ref, { id: "", profile: null, before, outcome, chars, turn });
}
