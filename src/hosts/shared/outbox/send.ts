// The sending side of the outbox. protocol.ts describes the files.

import { closeSync, constants, openSync, writeSync } from "node:fs";
import { list, modifiedAt, readJson, remove, writeJson } from "../../../base/files.ts";
import { DAY_MS, pause } from "../../../base/time.ts";
import { dataDir, type Env } from "../../../config/paths.ts";
import type { SessionKey } from "../../../store/layout.ts";
import type {
  Delivery,
  DeliveryFailure,
  DeliveryOutcome,
  OutgoingAnswer,
  RequestToAnswer,
} from "../../delivery.ts";
import {
  claimsOn,
  listeningFolder,
  type Marker,
  MESSAGE_LIFETIME_MS,
  outboxFolder,
  type OutboxMessage,
  type OutboxResult,
  sessionPrefix,
  WAITING,
  wakeupPipe,
} from "./protocol.ts";

const POLL_MS = 25;
/** How long to wait for the outcome of a taken message. The user's prompt hooks run first. */
const OUTCOME_TIMEOUT_MS = 15_000;
/** A window renews its marker at each turn. A killed window leaves its marker behind. */
const MARKER_LIFETIME_MS = 30 * DAY_MS;

function removeOlder(folder: string, ageMs: number): void {
  for (const name of list(folder)) {
    if (Date.now() - (modifiedAt(`${folder}/${name}`) ?? 0) > ageMs) remove(`${folder}/${name}`);
  }
}

function listeningWindows(env: Env, key: SessionKey): string[] {
  const prefix = sessionPrefix(key);
  return list(listeningFolder(dataDir(env))).filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
}

function check(env: Env, to: SessionKey, { dialog }: RequestToAnswer): DeliveryFailure | null {
  const markers = `${listeningFolder(dataDir(env))}/${sessionPrefix(to)}`;
  const windows = listeningWindows(env, to);
  if (!windows.length) return "not-listening";
  if (dialog) return null;
  const refusals = windows.map((id) => readJson<Marker>(markers + id)?.promptRefusal);
  return refusals.every(Boolean) ? refusals[0]! : null;
}

function wake(env: Env, windowId: string): void {
  try {
    const pipe = openSync(
      wakeupPipe(dataDir(env), windowId),
      constants.O_WRONLY | constants.O_NONBLOCK,
    );
    writeSync(pipe, "\n");
    closeSync(pipe);
  } catch {
    // The window watches the outbox itself, or has exited.
  }
}

function messageFile(env: Env, key: SessionKey, id: string): string {
  return `${outboxFolder(dataDir(env))}/${sessionPrefix(key)}${id}${WAITING}`;
}

/** Deletes a message that no window has taken, or waits for the outcome of one that was taken. */
async function withdraw(env: Env, to: SessionKey, id: string): Promise<DeliveryOutcome> {
  const file = messageFile(env, to, id);
  remove(`${file}.tmp`);
  remove(file);
  const folder = outboxFolder(dataDir(env));
  const findClaims = (): string[] =>
    claimsOn(sessionPrefix(to) + id, list(folder)).map((name) => `${folder}/${name}`);
  const claimedAt = findClaims().map(modifiedAt)[0] ?? Date.now();
  const deadline = performance.now() + OUTCOME_TIMEOUT_MS - Math.abs(Date.now() - claimedAt);
  for (let claims; (claims = findClaims()).length; await pause(POLL_MS)) {
    const outcome = claims.map((claim) => readJson<OutboxResult>(claim)?.outcome).find(Boolean);
    if (outcome || performance.now() > deadline) return outcome ?? "unconfirmed";
  }
  return "not-taken";
}

async function deliver(
  env: Env,
  to: SessionKey,
  { id, request, response, turn, isStillWanted }: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  const file = messageFile(env, to, id);
  const dialog = request.dialog?.hostId ?? null;
  writeJson(file, { response, dialog, turn, at: Date.now() } satisfies OutboxMessage);
  for (const windowId of listeningWindows(env, to)) wake(env, windowId);
  removeOlder(outboxFolder(dataDir(env)), DAY_MS);
  removeOlder(listeningFolder(dataDir(env)), MARKER_LIFETIME_MS);
  const deadline = performance.now() + MESSAGE_LIFETIME_MS;
  const isWaiting = (): boolean => modifiedAt(file) !== null && performance.now() < deadline;
  while (isWaiting() && await isStillWanted()) await pause(POLL_MS);
  return await withdraw(env, to, id);
}

/** Delivery through the outbox. */
export const delivery: Delivery = {
  kinds: ["card", "stopped", "question", "plan", "permission"],
  check,
  deliver,
  withdraw,
};
