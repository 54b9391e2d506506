// The one path by which an answer to any kind of request is sent from outside the agent's window.

import type { Env } from "../config/paths.ts";
import type { UserResponse } from "../hosts/delivery.ts";
import type { Request, Row } from "../session/types.ts";
import {
  type Attempt,
  finishAttempt,
  logAnswer,
  newAttempt,
  readAttempt,
  recordAttempt,
  recoverAttempt,
  tryLockRequest,
  withdraw,
} from "./claim.ts";
import type { Outcome, Refusal } from "./refusal.ts";
import { stateBeforePrompt } from "./reopen.ts";
import { lengthOf, MisfitError, responseTo, type UserInput } from "./response.ts";
import { checkOpen, findRoute, type Intent, type RequestRef, type Route } from "./route.ts";

/** What the user chose, and the request that it answers. */
export type Answer = RequestRef & UserInput;

/**
 * Why an answer would be refused now, or `null` if it could be sent. With `decision: "allow"`, it
 * checks the stricter rules for approving.
 */
export async function whyNotSend(env: Env, intent: Intent, known?: Row): Promise<Refusal | null> {
  const attempt = readAttempt(env, intent);
  if (attempt && !attempt.isFinished) {
    using held = tryLockRequest(env, intent);
    if (held) await recoverAttempt(env, intent);
  }
  const route = await findRoute(env, intent, known);
  if (typeof route === "string") return route;
  return readAttempt(env, intent) ? "already-sent" : null;
}

/** {@linkcode whyNotSend} for a request of a row that the caller has already read. */
export function refusalFor(
  env: Env,
  row: Row,
  { id }: Pick<Request, "id">,
  decision?: Intent["decision"],
): Promise<Refusal | null> {
  return whyNotSend(env, { host: row.host, session: row.session, card: id, decision }, row);
}

/** Delivers a response and logs the outcome. Throws only before the host is given anything. */
async function attemptDelivery(
  env: Env,
  answer: Answer,
  { row, request, delivery, response, signal }: Route & {
    response: UserResponse;
    signal?: AbortSignal;
  },
): Promise<Outcome> {
  const prompt = response.kind === "prompt" ? response.text : null;
  const attempt: Attempt = {
    ...newAttempt(row, lengthOf(response)),
    before: prompt === null ? undefined : stateBeforePrompt(env, answer, prompt),
  };
  recordAttempt(env, answer, attempt);

  let reasonToStop: Refusal | undefined;
  async function isStillWanted(): Promise<boolean> {
    const now = signal?.aborted ? "cancelled" : await checkOpen(env, answer);
    if (typeof now === "string") reasonToStop = now;
    return !reasonToStop;
  }
  const outgoing = { id: attempt.id, request, response, turn: row.turn, isStillWanted };
  const delivered = await delivery.deliver(env, row, outgoing).catch(() => {
    reasonToStop = "local-error";
    return withdraw(env, attempt);
  });
  const outcome = delivered === "not-taken" ? reasonToStop ?? delivered : delivered;
  await finishAttempt(env, answer, { ...attempt, outcome });
  return outcome;
}

/**
 * Sends an answer at most once, and logs the outcome. The outcome is `sent` only if the host has
 * confirmed it. Aborting `signal` withdraws an answer that the host has not taken yet.
 */
export async function sendAnswer(env: Env, answer: Answer, signal?: AbortSignal): Promise<Outcome> {
  let refusal: Refusal;
  try {
    using held = tryLockRequest(env, answer);
    if (held) await recoverAttempt(env, answer);
    const route = !held || readAttempt(env, answer) ? "already-sent" : await findRoute(env, answer);
    if (typeof route !== "string") {
      const response = responseTo(route.request, answer);
      return await attemptDelivery(env, answer, { ...route, response, signal });
    }
    refusal = route;
  } catch (error) {
    refusal = error instanceof MisfitError ? "not-offered" : "local-error";
  }
  await logAnswer(env, answer, { outcome: refusal, chars: answer.text.length });
  return refusal;
}
