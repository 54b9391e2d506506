// The one way by which an answer is sent from outside the agent's window.

import type { Env } from "../config/paths.ts";
import type { Delivery } from "../hosts/delivery.ts";
import type { Row } from "../session/types.ts";
import type { HostId } from "../transcript/model.ts";
import { type CardRef, checkCard, claimCard, isClaimed, settleCard } from "./claim.ts";
import type { Outcome, Refusal } from "./refusal.ts";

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

/** Why an answer to this card would be refused now, or `null` if it could be sent. */
export async function whyNotSend(env: Env, ref: CardRef): Promise<Refusal | null> {
  const row = await checkCard(env, ref);
  if (typeof row === "string") return row;
  if (isClaimed(env, ref)) return "already-sent";
  const delivery = await deliveryOf(ref.host);
  return delivery ? await delivery.check(env, row) : "no-route";
}

async function deliver(env: Env, answer: Answer, row: Row): Promise<Outcome> {
  const delivery = await deliveryOf(answer.host);
  if (!delivery) return "no-route";
  let change: Refusal | undefined;
  async function isStillWanted(): Promise<boolean> {
    const now = await checkCard(env, answer);
    if (typeof now === "string") change = now;
    return !change;
  }
  const outgoing = { text: answer.text, turn: row.turn, isStillWanted };
  const receipt = await delivery.check(env, row) ??
    await delivery.deliver(env, row, outgoing).catch(() => "unconfirmed" as const);
  return receipt === "not-taken" ? change ?? receipt : receipt;
}

/** Sends an answer at most once, and logs it. It is `sent` only on the host's own receipt. */
export async function sendAnswer(env: Env, answer: Answer): Promise<Outcome> {
  const row = await claimCard(env, answer);
  const isRefused = typeof row === "string";
  const outcome = isRefused ? row : await deliver(env, answer, row);
  const turn = isRefused ? "" : row.open?.turn;
  // A log that cannot be written must not hide that the answer has arrived.
  await settleCard(env, answer, { outcome, chars: answer.text.length, turn }).catch(() => {});
  return outcome;
}
