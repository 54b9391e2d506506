// Delivery to a host that runs code of ours, which looks for letters.

import { closeSync, constants, openSync, writeSync } from "node:fs";
import {
  list,
  lock,
  modifiedAt,
  parentOf,
  readJson,
  remove,
  unlessMissing,
  writeJson,
} from "../../../base/files.ts";
import { DAY_MS, pause } from "../../../base/time.ts";
import type { Env } from "../../../config/paths.ts";
import type { Delivery, DeliveryOutcome, OutgoingAnswer, Recipient } from "../../delivery.ts";
import {
  bellPath,
  type Letter,
  LETTER_LIFE_MS,
  type LetterReceipt,
  type Mailbox,
  mailboxOf,
} from "./letter.ts";

const POLL_MS = 25;
/** A host that has taken a letter runs the user's prompt hooks before it replies. */
const REPLY_MS = 15_000;
/** A host renews its mark at each turn, but one that is killed leaves it behind. */
const MARK_LIFE_MS = 30 * DAY_MS;

function removeOlder(folder: string, ageMs: number): void {
  for (const name of list(folder)) {
    if (Date.now() - (modifiedAt(`${folder}/${name}`) ?? 0) > ageMs) remove(`${folder}/${name}`);
  }
}

function ringBell(env: Env, { listening }: Mailbox): void {
  try {
    const bell = bellPath(env, Deno.readTextFileSync(listening));
    const pipe = openSync(bell, constants.O_WRONLY | constants.O_NONBLOCK);
    writeSync(pipe, "\n");
    closeSync(pipe);
  } catch {
    // This host has no bell, or is gone.
  }
}

/** Gives the host its time to take a letter, then withdraws it. Tells whether it was taken. */
async function isTaken({ letter }: Mailbox, { isStillWanted }: OutgoingAnswer): Promise<boolean> {
  const deadline = performance.now() + LETTER_LIFE_MS;
  const isWaiting = (): boolean => modifiedAt(letter) !== null && performance.now() < deadline;
  // A look that fails must not leave the letter lying.
  while (isWaiting() && await isStillWanted().catch(() => false)) await pause(POLL_MS);
  // A letter that can still be deleted was not taken.
  return unlessMissing(() => {
    Deno.removeSync(letter);
    return false;
  }, true);
}

async function awaitReceipt(mailbox: Mailbox, { id }: Letter): Promise<DeliveryOutcome> {
  for (const deadline = performance.now() + REPLY_MS; performance.now() < deadline;) {
    const reply = readJson<LetterReceipt>(mailbox.reply);
    if (reply?.id === id) return reply.receipt;
    await pause(POLL_MS);
  }
  return "unconfirmed";
}

async function deliver(
  env: Env,
  to: Recipient,
  outgoing: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  const mailbox = mailboxOf(env, to);
  const outbox = parentOf(mailbox.letter);
  removeOlder(outbox, DAY_MS);
  removeOlder(parentOf(mailbox.listening), MARK_LIFE_MS);
  using _held = await lock(`${mailbox.letter}.lock`);
  if (Deno.build.os !== "windows") Deno.chmodSync(outbox, 0o700);
  const letter = {
    id: crypto.randomUUID(),
    text: outgoing.text,
    turn: outgoing.turn,
    at: Date.now(),
  };
  writeJson(mailbox.letter, letter);
  ringBell(env, mailbox);
  if (!await isTaken(mailbox, outgoing)) return "not-taken";
  const receipt = await awaitReceipt(mailbox, letter);
  remove(mailbox.taken);
  remove(mailbox.reply);
  return receipt;
}

/** Delivery through the outbox. */
export const delivery: Delivery = {
  check: (env, to) => modifiedAt(mailboxOf(env, to).listening) === null ? "not-listening" : null,
  deliver,
};
