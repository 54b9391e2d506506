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
  RequestToAnswer,
} from "../delivery.ts";
import {
  type AppServer,
  connectToDaemon,
  hasDaemon,
  hasLostWindow,
  startAppServer,
} from "./app_server.ts";
import { ANSWERABLE_TOOLS, answerDialog } from "./dialogs.ts";
import { codexDir } from "./folder.ts";
import { checkOnScreen } from "./left_thread.ts";
import { enqueue, startTurn, withdrawPrompt } from "./prompts.ts";

type ThreadState = "idle" | "not-on-daemon" | "closed" | "dialog" | "busy" | "not-listening";

function homeOf(env: Env, { profile }: Recipient): string {
  return profile ?? codexDir(env);
}

function tryConnect(home: string): Promise<AppServer | null> {
  return connectToDaemon(home).catch(() => null);
}

async function threadState(
  home: string,
  daemon: AppServer | null,
  threadId: string,
): Promise<ThreadState> {
  // A daemon that we cannot ask would run a queued prompt even if the thread's window has closed.
  if (!daemon) return await hasDaemon(home) ? "not-listening" : "not-on-daemon";
  const read = await daemon.call("thread/read", { threadId }).catch(() => null);
  if (!read) return "not-listening";
  const { type, activeFlags } = objectOf(objectOf(read.thread).status);
  if (type === "notLoaded") return "not-on-daemon";
  if (await hasLostWindow(daemon, threadId)) return "closed";
  if (type !== "active") return "idle";
  return Array.isArray(activeFlags) && activeFlags.length ? "dialog" : "busy";
}

async function check(
  env: Env,
  to: Recipient,
  { dialog }: RequestToAnswer,
): Promise<DeliveryFailure | null> {
  if (dialog) {
    // A subagent's dialog stays on screen after an answer from outside.
    if (dialog.agent !== null) return "subagent";
    // Only the daemon gives a dialog an id, and it has just reported that the window is open.
    return dialog.hostId && ANSWERABLE_TOOLS.includes(dialog.tool) ? null : "in-window";
  }
  const home = homeOf(env, to);
  using daemon = await tryConnect(home);
  const state = await threadState(home, daemon, to.session);
  if (state === "not-on-daemon") return await checkOnScreen(home, to);
  return state === "idle" ? null : state;
}

async function deliver(env: Env, to: Recipient, answer: OutgoingAnswer): Promise<DeliveryOutcome> {
  const home = homeOf(env, to);
  using daemon = await tryConnect(home);
  const state = await threadState(home, daemon, to.session);
  const { response } = answer;
  if (response.kind !== "prompt") {
    if (state === "dialog") return await answerDialog(daemon!, to.session, answer);
    return state === "closed" || state === "not-listening" ? state : "moved-on";
  }
  const prompt = { ...answer, threadId: to.session, text: response.text };
  if (state === "idle") return await startTurn(daemon!, prompt);
  if (state !== "not-on-daemon") return state;
  return await checkOnScreen(home, to) ?? await enqueue(home, prompt);
}

async function withdraw(env: Env, to: Recipient, id: string): Promise<DeliveryOutcome> {
  const home = homeOf(env, to);
  using server = await tryConnect(home) ?? await startAppServer(home);
  return await withdrawPrompt(server, { threadId: to.session, id });
}

async function diagnose(env: Env): Promise<string | null> {
  using daemon = await tryConnect(codexDir(env));
  if (daemon || !await hasDaemon(codexDir(env))) return null;
  return "Plain Speak cannot connect to Codex's background service. To answer from the inbox, " +
    'run "codex app-server daemon stop", and start Codex with --no-daemon';
}

/** Delivery to Codex. */
export const delivery: Delivery = {
  kinds: ["card", "stopped", "question", "permission"],
  diagnose,
  check,
  deliver,
  withdraw,
};
