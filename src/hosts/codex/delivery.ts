// A session on Codex's daemon is given a turn at once. Any other is reached through Codex's queue,
// which holds a message for ever, so ours is watched for as long as it is there.

import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { pause } from "../../base/time.ts";
import type { Env } from "../../config/paths.ts";
import type {
  Delivery,
  DeliveryFailure,
  DeliveryOutcome,
  OutgoingAnswer,
  Recipient,
} from "../delivery.ts";
import {
  type AppServer,
  connectToDaemon,
  hasLostWindow,
  RejectedError,
  startAppServer,
} from "./app_server.ts";
import { codexDir } from "./folder.ts";
import { isLeft } from "./left_thread.ts";

/** A window with no daemon looks at the queue every ten seconds. */
const QUEUE_MS = 12_000;
const POLL_MS = 100;
/** How long a message that has left the queue may take to show in the thread. */
const SHOW_MS = { taken: 10_000, withdrawn: 500 };
/** A compaction or a `!command` is a turn with no prompt, so a few turns are read. */
const RECENT_TURNS = 10;

function homeOf(env: Env, { profile }: Recipient): string {
  return profile ?? codexDir(env);
}

function inputOf({ text }: OutgoingAnswer): object[] {
  return [{ type: "text", text }];
}

/** The thread's latest prompts, newest first, each with the id of its turn. */
async function recentPrompts(server: AppServer, threadId: string): Promise<Payload[]> {
  const { data } = await server.call("thread/turns/list", { threadId, limit: RECENT_TURNS });
  return objectsOf(data).flatMap(({ id, items }) =>
    objectsOf(items).filter(({ type }) => type === "userMessage")
      .map(({ clientId }) => ({ turn: id, clientId }))
  );
}

async function isStale(
  server: AppServer,
  threadId: string,
  outgoing: OutgoingAnswer,
): Promise<boolean> {
  const [latest] = await recentPrompts(server, threadId);
  return latest?.turn !== outgoing.turn || !await outgoing.isStillWanted();
}

/** How a thread stands on the daemon: `null` when it is idle, `elsewhere` when it is not there. */
async function standing(
  daemon: AppServer,
  threadId: string,
): Promise<DeliveryFailure | "elsewhere" | null> {
  const { thread } = await daemon.call("thread/read", { threadId });
  const { type, activeFlags } = objectOf(objectOf(thread).status);
  if (type === "notLoaded") return "elsewhere";
  if (await hasLostWindow(daemon, threadId)) return "closed";
  if (type !== "active") return null;
  return Array.isArray(activeFlags) && activeFlags.length ? "dialog" : "busy";
}

function startTurn(
  daemon: AppServer,
  threadId: string,
  outgoing: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  return daemon.call("turn/start", { threadId, input: inputOf(outgoing) })
    .then(() => "sent", (error) => error instanceof RejectedError ? "host-error" : "unconfirmed");
}

/** Polls until something holds, and tells whether it did in time. */
async function within(ms: number, holds: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = performance.now() + ms; !await holds(); await pause(POLL_MS)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}

async function enqueue(
  codexHome: string,
  threadId: string,
  outgoing: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  if (await isLeft(codexHome, threadId, outgoing.turn ?? "")) return "closed";
  using server = await startAppServer(codexHome).catch(() => null);
  if (!server) return "not-listening";
  const stale = await isStale(server, threadId, outgoing).catch(() => null);
  if (stale !== false) return stale ? "moved-on" : "not-listening";
  const clientUserMessageId = crypto.randomUUID();
  const added = await server
    .call("thread/queue/add", { threadId, clientUserMessageId, input: inputOf(outgoing) })
    .catch((error) => error instanceof RejectedError ? null : Promise.reject(error));
  if (!added) return "not-listening";
  const queued = { threadId, queuedSubmissionId: objectOf(added.queuedSubmission).id };
  server.callAtExit("thread/queue/delete", queued);
  // Any prompt closes the card, ours too.
  await within(QUEUE_MS, async () => !await outgoing.isStillWanted());
  const { deleted } = await server.call("thread/queue/delete", queued);
  const hasArrived = async (): Promise<boolean> =>
    (await recentPrompts(server, threadId)).some(({ clientId }) =>
      clientId === clientUserMessageId
    );
  if (await within(deleted ? SHOW_MS.withdrawn : SHOW_MS.taken, hasArrived)) return "sent";
  return deleted ? "not-taken" : "unconfirmed";
}

async function check(env: Env, to: Recipient): Promise<DeliveryFailure | null> {
  using daemon = await connectToDaemon(homeOf(env, to)).catch(() => null);
  const found = daemon && await standing(daemon, to.session).catch(() => null);
  return found === "elsewhere" ? null : found;
}

async function deliver(
  env: Env,
  to: Recipient,
  outgoing: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  using daemon = await connectToDaemon(homeOf(env, to)).catch(() => null);
  if (!daemon) return await enqueue(homeOf(env, to), to.session, outgoing);
  let found: DeliveryFailure | "elsewhere" | null;
  try {
    found = await standing(daemon, to.session);
    if (!found && await isStale(daemon, to.session, outgoing)) found = "moved-on";
  } catch {
    return "not-listening";
  }
  if (found === "elsewhere") return await enqueue(homeOf(env, to), to.session, outgoing);
  return found ?? await startTurn(daemon, to.session, outgoing);
}

/** Delivery through Codex's app server. */
export const delivery: Delivery = { check, deliver };
