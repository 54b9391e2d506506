// The right to answer a card, which is given out once, and the log of what came of it.

import { modifiedAt, openPrivate, remove } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import type { Row } from "../session/types.ts";
import { appendDecision } from "../store/append.ts";
import { scratchDir, scratchPrefix, type SessionKey } from "../store/layout.ts";
import { ANSWER_PREFIX, newDecision } from "../turn/records.ts";
import { type Outcome, type Refusal, refusalOf } from "./refusal.ts";

/** Names the card that an answer is for. */
export interface CardRef extends SessionKey {
  /** The `id` of a row's open card. */
  card: string | null;
}

/** It outlives the process that made it, and is swept long after any delivery has ended. */
function claimFile(env: Env, ref: CardRef): string {
  const name = `${scratchPrefix(ref)}${fingerprint(ref.card ?? "")}.answered`;
  return `${scratchDir(stateDir(env))}/${name}`;
}

/** The session's row if the card awaits an answer now, or else why it does not. */
export async function checkCard(env: Env, ref: CardRef): Promise<Row | Refusal> {
  const row = await readRow(env, ref);
  if (!row) return "moved-on";
  const { settings } = await loadSettings(env, row.cwd);
  if (!settings.answering) return "switched-off";
  if (row.off || settings.output === "off") return "no-records";
  return refusalOf(ref.card, row) ?? row;
}

/** Whether an answer to this card is on its way, or has gone out. */
export function isClaimed(env: Env, ref: CardRef): boolean {
  return modifiedAt(claimFile(env, ref)) !== null;
}

/**
 * Checks a card and takes the right to answer it, which only one caller gets. Whatever this gives,
 * pass the outcome to {@linkcode settleCard}.
 */
export async function claimCard(env: Env, ref: CardRef): Promise<Row | Refusal> {
  try {
    openPrivate(claimFile(env, ref), { write: true, createNew: true }).close();
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return "already-sent";
    throw error;
  }
  return await checkCard(env, ref).catch((error) => {
    remove(claimFile(env, ref));
    throw error;
  });
}

/** Adds an answer's line to the decisions log. `chars` is its length; its text is never kept. */
export function logAnswer(
  env: Env,
  { host, session }: SessionKey,
  { outcome, chars, turn = "" }: { outcome: Outcome; chars: number; turn?: string },
): Promise<void> {
  const line = { id: crypto.randomUUID(), ts: new Date().toISOString(), host, session, turn };
  const reason = `${ANSWER_PREFIX}${outcome}` as const;
  // To a reader that counts cards or failures, `skipped` is neither.
  const decision = newDecision({ ...line, outcome: "skipped", reason, inputChars: chars });
  return appendDecision(stateDir(env), decision);
}

/** Logs an answer, and frees its card for another try if it is sure not to have arrived. */
export async function settleCard(
  env: Env,
  ref: CardRef,
  result: Parameters<typeof logAnswer>[2],
): Promise<void> {
  const isTaken = ["sent", "unconfirmed", "already-sent"].includes(result.outcome);
  if (!isTaken) remove(claimFile(env, ref));
  await logAnswer(env, ref, result);
}
