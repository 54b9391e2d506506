// The one path by which an answer is sent from outside the agent's window.

import type { Env } from "../config/paths.ts";
import type { Delivery, DeliveryOutcome } from "../hosts/delivery.ts";
import type { Row } from "../session/types.ts";
import type { HostId } from "../transcript/model.ts";
import {
  type Attempt,
  type CardRef,
  checkCard,
  finishAttempt,
  logAnswer,
  readAttempt,
  recordAttempt,
  tryLockRequest,
} from "./claim.ts";
import type { Outcome, Refusal } from "./refusal.ts";
import { prepareReopen } from "./reopen.ts";

/** The user's words, and the card that they answer. */
export interface Answer extends CardRef {
  text: string;
}

/** A host's way to take an answer, or `null` if it has none. */
export async function deliveryOf(host: HostId): Promise<Delivery | null> {
  try {
    return (await import(`../hosts/${host}/delivery.ts`)).delivery;
  } catch {
    return null;
  }
}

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

/** The session's row and its host's delivery if an answer can be sent now, or else why not. */
async function findRoute(env: Env, ref: CardRef): Promise<[Row, Delivery] | Refusal> {
  const row = await checkCard(env, ref);
  if (typeof row === "string") return row;
  const delivery = await deliveryOf(ref.host);
  if (!delivery) return "no-route";
  return await delivery.check(env, row) ?? [row, delivery];
}

/** Why an answer to this card would be refused now, or `null` if it could be sent. */
export async function whyNotSend(env: Env, ref: CardRef): Promise<Refusal | null> {
  const attempt = readAttempt(env, ref);
  if (attempt && !attempt.isFinished) {
    using held = tryLockRequest(env, ref);
    if (held) await recoverAttempt(env, ref);
  }
  const route = await findRoute(env, ref);
  if (typeof route === "string") return route;
  return readAttempt(env, ref) ? "already-sent" : null;
}

/** Delivers an answer and logs the outcome. Throws only before the host is given anything. */
async function attemptDelivery(
  env: Env,
  answer: Answer,
  { route: [row, delivery], signal }: { route: [Row, Delivery]; signal?: AbortSignal },
): Promise<Outcome> {
  const { text } = answer;
  const id = crypto.randomUUID();
  const attempt = { id, chars: text.length, turn: row.open?.turn ?? "", profile: row.profile };
  const reopen = prepareReopen(env, answer);
  recordAttempt(env, answer, attempt);

  let reasonToStop: Refusal | undefined;
  async function isStillWanted(): Promise<boolean> {
    const now = signal?.aborted ? "cancelled" : await checkCard(env, answer);
    if (typeof now === "string") reasonToStop = now;
    return !reasonToStop;
  }
  const delivered = await delivery.deliver(env, row, { id, text, turn: row.turn, isStillWanted })
    .catch(() => {
      reasonToStop = "local-error";
      return withdraw(env, answer, attempt);
    });
  const outcome = delivered === "not-taken" ? reasonToStop ?? delivered : delivered;
  if (outcome === "host-error") await reopen(text).catch(() => {});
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
    if (typeof route !== "string") return await attemptDelivery(env, answer, { route, signal });
    refusal = route;
  } catch {
    refusal = "local-error";
  }
  await logAnswer(env, answer, { outcome: refusal, chars: answer.text.length });
  return refusal;
}
