// The one path by which an answer to any kind of request is sent from outside the agent's window.

import type { Env } from "../config/paths.ts";
import type { DeliveryOutcome, UserResponse } from "../hosts/delivery.ts";
import type { Request, Row } from "../session/types.ts";
import {
  type Attempt,
  type CardRef,
  finishAttempt,
  logAnswer,
  readAttempt,
  recordAttempt,
  tryLockRequest,
} from "./claim.ts";
import type { Outcome, Refusal } from "./refusal.ts";
import { takeSnapshot } from "./reopen.ts";
import { lengthOf, MisfitError, responseTo, type UserInput } from "./response.ts";
import { checkOpen, deliveryOf, findRoute, type Intent, type Route } from "./route.ts";

/** What the user chose, and the request that it answers. */
export type Answer = CardRef & UserInput;

/** Withdraws an attempt that was cut short, and returns what the host says became of it. */
async function withdraw(env: Env, ref: CardRef, attempt: Attempt): Promise<DeliveryOutcome> {
  const delivery = await deliveryOf(ref.host);
  const to = { host: ref.host, session: ref.session, profile: attempt.profile, turn: attempt.turn };
  return await delivery?.withdraw?.(env, to, attempt.id).catch(() => null) ?? "unconfirmed";
}

/** Finishes a killed sender's attempt, if there is one. The caller holds the request's lock. */
async function recoverAttempt(env: Env, ref: CardRef): Promise<void> {
  const attempt = readAttempt(env, ref);
  if (!attempt || attempt.isFinished) return;
  await finishAttempt(env, ref, { ...attempt, outcome: await withdraw(env, ref, attempt) });
}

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
  const attempt: Attempt = {
    id: crypto.randomUUID(),
    chars: lengthOf(response),
    turn: (request.kind === "card" ? row.open?.turn : row.turn) ?? "",
    profile: row.profile,
    before: response.kind === "prompt" ? takeSnapshot(env, answer, response.text) : undefined,
  };
  recordAttempt(env, answer, attempt);

  let reasonToStop: Refusal | undefined;
  async function isStillWanted(): Promise<boolean> {
    const now = signal?.aborted ? "cancelled" : await checkOpen(env, answer);
    if (typeof now === "string") reasonToStop = now;
    return !reasonToStop;
  }
  const text = "text" in response ? response.text : "";
  const outgoing = { id: attempt.id, request, response, text, turn: row.turn, isStillWanted };
  const delivered = await delivery.deliver(env, row, outgoing).catch(() => {
    reasonToStop = "local-error";
    return withdraw(env, answer, attempt);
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
