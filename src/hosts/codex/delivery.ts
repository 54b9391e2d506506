// Delivers answers through Codex's app server: the shared daemon if it runs the thread, or else a
// server of our own.

import { objectOf } from "../../base/json.ts";
import type { Env } from "../../config/paths.ts";
import type {
  Delivery,
  DeliveryFailure,
  DeliveryOutcome,
  OutgoingAnswer,
  Recipient,
} from "../delivery.ts";
import { type AppServer, connectToDaemon, hasLostWindow, startAppServer } from "./app_server.ts";
import { codexDir } from "./folder.ts";
import { checkOnScreen } from "./left_thread.ts";
import { enqueue, startTurn, withdrawPrompt } from "./prompts.ts";

type ThreadState = "idle" | "not-on-daemon" | "closed" | "dialog" | "busy" | "not-listening";

function homeOf(env: Env, { profile }: Recipient): string {
  return profile ?? codexDir(env);
}

function tryConnect(env: Env, to: Recipient): Promise<AppServer | null> {
  return connectToDaemon(homeOf(env, to)).catch(() => null);
}

async function threadState(daemon: AppServer | null, threadId: string): Promise<ThreadState> {
  if (!daemon) return "not-on-daemon";
  const read = await daemon.call("thread/read", { threadId }).catch(() => null);
  if (!read) return "not-listening";
  const { type, activeFlags } = objectOf(objectOf(read.thread).status);
  if (type === "notLoaded") return "not-on-daemon";
  if (await hasLostWindow(daemon, threadId)) return "closed";
  if (type !== "active") return "idle";
  return Array.isArray(activeFlags) && activeFlags.length ? "dialog" : "busy";
}

async function check(env: Env, to: Recipient): Promise<DeliveryFailure | null> {
  using daemon = await tryConnect(env, to);
  const state = await threadState(daemon, to.session);
  if (state === "not-on-daemon") return await checkOnScreen(homeOf(env, to), to);
  return state === "idle" ? null : state;
}

async function deliver(env: Env, to: Recipient, answer: OutgoingAnswer): Promise<DeliveryOutcome> {
  using daemon = await tryConnect(env, to);
  const state = await threadState(daemon, to.session);
  const prompt = { ...answer, threadId: to.session };
  if (state === "idle") return await startTurn(daemon!, prompt);
  if (state !== "not-on-daemon") return state;
  return await checkOnScreen(homeOf(env, to), to) ?? await enqueue(homeOf(env, to), prompt);
}

async function withdraw(env: Env, to: Recipient, id: string): Promise<DeliveryOutcome> {
  using server = await tryConnect(env, to) ?? await startAppServer(homeOf(env, to));
  return await withdrawPrompt(server, { threadId: to.session, id });
}

/** Delivery to Codex. */
export const delivery: Delivery = { check, deliver, withdraw };
