// Sends a prompt to a Codex thread. A thread on the daemon starts a turn at once. Any other thread is
// reached through Codex's queue, which never expires a message, so we remove ours if it is not taken.

import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { pause, poll } from "../../base/time.ts";
import type { DeliveryOutcome, OutgoingAnswer } from "../delivery.ts";
import { type AppServer, RejectedError, startAppServer } from "./app_server.ts";

/** A window without the daemon checks the queue every ten seconds. */
const QUEUE_MS = 12_000;
/** How long to wait for the user's prompt hooks, which run before a prompt joins the thread. */
const HOOKS_MS = 15_000;
/** How long a message that has left the queue may take to start its turn. */
const START_MS = 500;
/** A compaction or a `!command` is a turn with no prompt, so several turns are read. */
const RECENT_TURNS = 10;

interface Turn {
  id: unknown;
  isFinished: boolean;
  /** The id that its sender gave each prompt, or `null` for a typed one. */
  prompts: unknown[];
}

/** A prompt and the thread that it is for. */
export interface Prompt extends Pick<OutgoingAnswer, "id" | "turn" | "isStillWanted"> {
  threadId: string;
  text: string;
}

/** A thread's latest turns, newest first. */
async function recentTurns(server: AppServer, threadId: string): Promise<Turn[]> {
  const { data } = await server.call("thread/turns/list", { threadId, limit: RECENT_TURNS });
  return objectsOf(data).map(({ id, items, completedAt }) => ({
    id,
    isFinished: completedAt !== null,
    prompts: objectsOf(items).filter(({ type }) => type === "userMessage")
      .map(({ clientId }) => clientId),
  }));
}

/** The thread's turns if the prompt should still be sent, or else why it should not. */
async function checkFresh(server: AppServer, prompt: Prompt): Promise<Turn[] | DeliveryOutcome> {
  const turns = await recentTurns(server, prompt.threadId).catch(() => null);
  if (!turns) return "not-listening";
  const latest = turns.find(({ id, prompts }) => id === prompt.turn || prompts.length);
  if (latest?.id !== prompt.turn) return "moved-on";
  return await prompt.isStillWanted() ? turns : "not-taken";
}

/** Waits for a prompt to join the thread. A hook that blocks it leaves a new turn with no prompt. */
async function confirm(
  server: AppServer,
  { threadId, id }: Prompt,
  [previous]: Turn[],
): Promise<DeliveryOutcome> {
  return await poll(HOOKS_MS, async () => {
    const turns = await recentTurns(server, threadId);
    if (turns.some(({ prompts }) => prompts.includes(id))) return "sent";
    const [latest] = turns;
    const isBlocked = latest?.isFinished && latest.id !== previous?.id && !latest.prompts.length;
    return isBlocked ? "host-error" : null;
  }) ?? "unconfirmed";
}

/** The parameters that send a prompt. Its id lets us recognise it in the thread and the queue. */
export function promptParams(
  { threadId, id, text }: Pick<Prompt, "threadId" | "id" | "text">,
): object {
  return { threadId, clientUserMessageId: id, input: [{ type: "text", text }] };
}

/** Makes a call, and returns `null` if Codex rejects it. */
export function tryCall(
  server: AppServer,
  method: string,
  params: object,
): Promise<Payload | null> {
  return server.call(method, params)
    .catch((error) => error instanceof RejectedError ? null : Promise.reject(error));
}

/** Starts a turn on an idle thread of the daemon. */
export async function startTurn(daemon: AppServer, prompt: Prompt): Promise<DeliveryOutcome> {
  const turns = await checkFresh(daemon, prompt);
  if (typeof turns === "string") return turns;
  if (!await tryCall(daemon, "turn/start", promptParams(prompt))) return "host-error";
  return await confirm(daemon, prompt, turns);
}

async function findQueued(server: AppServer, threadId: string, id: string): Promise<unknown> {
  const { data } = await server.call("thread/queue/list", { threadId });
  return objectsOf(data).find(({ clientUserMessageId }) => clientUserMessageId === id)?.id;
}

/** Removes a prompt from the queue if it is there, and reports whether it reached the thread. */
export async function withdrawPrompt(
  server: AppServer,
  { threadId, id }: Pick<Prompt, "threadId" | "id">,
): Promise<DeliveryOutcome> {
  const queuedSubmissionId = await findQueued(server, threadId, id);
  if (queuedSubmissionId) {
    await server.call("thread/queue/delete", { threadId, queuedSubmissionId });
  }
  // The window may have read the message just before it was deleted.
  await pause(START_MS);
  return await poll(HOOKS_MS, async () => {
    const turns = await recentTurns(server, threadId);
    if (turns.some(({ prompts }) => prompts.includes(id))) return "sent";
    const isInHooks = turns[0] && !turns[0].isFinished && !turns[0].prompts.length;
    return isInHooks ? null : "not-taken";
  }) ?? "unconfirmed";
}

/** Queues a prompt for a window that runs without the daemon. */
export async function enqueue(codexHome: string, prompt: Prompt): Promise<DeliveryOutcome> {
  const { threadId, id } = prompt;
  using server = await startAppServer(codexHome).catch(() => null);
  if (!server) return "not-listening";
  const turns = await checkFresh(server, prompt);
  if (typeof turns === "string") return turns;
  const added = await tryCall(server, "thread/queue/add", promptParams(prompt));
  if (!added) return "not-listening";
  const queuedSubmissionId = objectOf(added.queuedSubmission).id;
  server.callAtExit("thread/queue/delete", { threadId, queuedSubmissionId });
  await poll(QUEUE_MS, async () => {
    const isWaiting = await prompt.isStillWanted() && await findQueued(server, threadId, id);
    return isWaiting ? null : true;
  });
  // Our own prompt also closes the card, and stays in the queue until its turn has started.
  const outcome = await withdrawPrompt(server, prompt);
  const [latest] = await recentTurns(server, threadId);
  const isBlocked = latest?.id !== turns[0]?.id && !latest?.prompts.length;
  return outcome === "not-taken" && isBlocked ? "host-error" : outcome;
}
