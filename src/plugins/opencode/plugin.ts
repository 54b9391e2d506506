// The entry point of the plugin that runs inside OpenCode; hosts/opencode/loader.ts loads it.
// It reports events to our hook and applies the hook's output. Inside OpenCode, a throw fails the
// user's turn, and console output is drawn over the screen.

import { execFile } from "node:child_process";
import process from "node:process";
import { isMainThread } from "node:worker_threads";
import type { Env } from "../../config/paths.ts";
import { processEnv } from "../node.ts";
import { newWindowId } from "../outbox.ts";
import { listen, sendMessage, stopAll } from "./answers.ts";
import {
  type Event,
  type Message,
  type MessageInfo,
  type Part,
  type PluginInput,
  withTimeout,
} from "./api.ts";
import { onDialogClosed, onDialogOpened } from "./dialogs.ts";
import { runHook } from "./hook.ts";
import {
  type Installation,
  mainSession,
  rememberMessage,
  rememberPart,
  type Session,
  type State,
} from "./state.ts";

/** Calls for a title or a summary use the session's id. Only their first words identify them. */
const SIDE_CALL = /^\s*You are a (title generator|context summarization agent)/;

type Handler = (input: never, output: never) => unknown;

/** A message that OpenCode or a plugin wrote, such as our repair request, begins no turn. */
function beginsTurn(parts: Part[]): boolean {
  return parts.some(({ synthetic, ignored }) => !synthetic && !ignored);
}

/** Fetches a session that is new to us. For a subagent's session, it only records the parent. */
async function openSession(state: State, id: string): Promise<Session | undefined> {
  const { data: info } = await withTimeout(state.client.session.get({ path: { id } }));
  if (info.parentID) return void state.parents.set(id, info.parentID);
  const session = state.sessions.get(id) ?? {
    info,
    messages: new Map(),
    reminders: new Map(),
    dialogs: new Map(),
    lastHookRun: Promise.resolve(),
  };
  state.sessions.set(id, session);
  return session;
}

/** The session that the screen was started on. No event names it, and our worker has no arguments. */
async function resumedId({ client }: State): Promise<string | undefined> {
  const command = await new Promise<string>((resolve) =>
    execFile("ps", ["-ww", "-o", "args=", "-p", `${process.pid}`], (_, out) => resolve(out))
  );
  if (/ --(fork|prompt)\b/.test(command)) return;
  const named = / (?:--session|-s)[ =](\S+)/.exec(command)?.[1];
  if (named || !/ (--continue|-c)\s/.test(command)) return named;
  const { data } = await withTimeout(client.session.list());
  return data.filter(({ parentID }) => !parentID)
    .sort((a, b) => b.time.updated - a.time.updated)[0]?.id;
}

/** Loads a resumed session, so that its card can be answered before anything is typed. */
async function resume(state: State): Promise<void> {
  const id = await resumedId(state);
  const session = id && await openSession(state, id);
  if (!session) return;
  const { data } = await withTimeout(state.client.session.messages({ path: { id } }));
  const at = data.findLastIndex(({ info, parts }) => info.role === "user" && beginsTurn(parts));
  if (at < 0 || state.onScreen) return;
  state.onScreen = session;
  session.turn = data[at]!.info.id;
  const prompts = data.slice(at).filter(({ info }) => info.role === "user");
  session.messages = new Map(prompts.map((prompt) => [prompt.info.id, prompt]));
  await listen(state, session);
  await runHook(state, session, "resumed");
}

/** A screen shows one session. The one that it leaves, as with `/new`, ends unless it is running. */
function showOnScreen(state: State, session: Session): void {
  const left = state.onScreen;
  if (left && left !== session && !left.isTurnOpen) void runHook(state, left, "ended");
  state.onScreen = session;
}

async function onPrompt(
  state: State,
  { sessionID }: { sessionID: string },
  { message, parts }: { message: MessageInfo; parts: Part[] },
): Promise<void> {
  if (!beginsTurn(parts)) return;
  const session = state.sessions.get(sessionID) ?? await openSession(state, sessionID);
  if (!session) return;
  // The screen runs plugins in a worker.
  if (!isMainThread) showOnScreen(state, session);
  session.turn = message.id;
  session.messages = new Map([[message.id, { info: message, parts: [] }]]);
  session.isTurnOpen = true;
  const { directive, keep, line, notice } = await runHook(state, session, "prompt", {
    parts: parts.filter(({ type, synthetic }) => type === "text" && !synthetic),
    hasDirective: Boolean(session.directive),
  });
  session.directive = directive ?? (keep ? session.directive : undefined);
  if (!session.directive) session.reminders.clear();
  if (line) session.reminders.set(message.id, line);
  if (parts.some(({ text }) => text === session.submitted?.text)) session.submitted?.onAccepted();
  await listen(state, session);
  if (!notice) return;
  await withTimeout(state.client.tui.showToast({ body: { message: notice, variant: "warning" } }));
}

async function onIdle(state: State, session: Session): Promise<void> {
  const { turn } = session;
  session.isTurnOpen = false;
  const reported = runHook(state, session, "idle", { messages: [...session.messages.values()] });
  session.onIdle?.();
  const { ask } = await reported;
  if (!ask || session.turn !== turn) return;
  session.isTurnOpen = true;
  const part = { type: "text", text: ask, synthetic: true, metadata: { plainSpeak: "repair" } };
  const isSent = await sendMessage(state, session, part).catch(() => false);
  if (!isSent) await runHook(state, session, "error");
}

function onEvent(state: State, { type, properties }: Event): unknown {
  const session = mainSession(state, properties.sessionID);
  if (!session) return;
  // A subagent's dialog is shown in the main session's window.
  switch (type) {
    case "permission.asked":
    case "question.asked":
      return onDialogOpened(state, session, properties);
    case "permission.replied":
    case "question.replied":
    case "question.rejected":
      return onDialogClosed(state, session, properties.requestID);
    case "session.idle":
      // An aborted turn sends no event for its dialogs.
      for (const [id, { asked }] of session.dialogs) {
        if (asked.sessionID === properties.sessionID) void onDialogClosed(state, session, id);
      }
  }
  if (session.info.id !== properties.sessionID) return;
  switch (type) {
    case "message.updated":
      return rememberMessage(session, properties.info);
    case "message.part.updated":
      return rememberPart(session, properties.part);
    case "session.status":
      return session.isBusy = properties.status.type !== "idle";
    case "session.error":
      return runHook(state, session, "error", { error: properties.error });
    case "session.idle":
      return onIdle(state, session);
    case "session.deleted":
      return state.sessions.delete(properties.sessionID);
  }
}

function addDirective(session: Session | undefined, system: string[]): void {
  const directive = session?.directive;
  if (!directive || SIDE_CALL.test(system[0] ?? "") || system.join().includes(directive)) return;
  // OpenCode ignores a new array, and some models refuse a second system message.
  system.push([system.pop(), directive].filter(Boolean).join("\n\n"));
}

function addReminders({ sessions }: State, messages: Message[]): void {
  const session = sessions.get(messages[0]?.info.sessionID ?? "");
  if (!session) return;
  if (session.isCompacting) return void (session.isCompacting = false);
  for (const [at, { info, parts }] of messages.entries()) {
    const text = session.reminders.get(info.id);
    const ids = { id: `prt_plainspeak${info.id}`, sessionID: info.sessionID, messageID: info.id };
    const part = { ...ids, type: "text", text, synthetic: true };
    // The call for a title reads the first message of this same array, at an unknown time.
    if (text && at > 0) messages[at] = { info, parts: [...parts, part] };
  }
}

async function dispose(state: State): Promise<void> {
  for (const session of state.sessions.values()) {
    if (session.isTurnOpen) void runHook(state, session, "ended");
  }
  await stopAll(state);
}

function neverThrowing(handler: Handler): Handler {
  return async (input, output) => {
    try {
      await handler(input, output);
    } catch {
      // The turn continues without Plain Speak.
    }
  };
}

/** Returns the plugin's handlers, by the names of OpenCode's hooks. */
export function createPlugin(
  { client, directory, worktree }: PluginInput,
  installation: Installation,
  env: Env = processEnv,
): Record<string, Handler> {
  const state: State = {
    ...installation,
    client,
    directory,
    worktree,
    env,
    windowId: newWindowId(),
    sessions: new Map(),
    parents: new Map(),
  };
  // OpenCode serves no call until its plugins have loaded, so this must not be awaited.
  if (!isMainThread) resume(state).catch(() => {});

  const handlers: Record<string, Handler> = {
    "chat.message": (input, output) => onPrompt(state, input, output),
    "experimental.chat.system.transform": ({ sessionID }, { system }) =>
      addDirective(state.sessions.get(sessionID), system),
    "experimental.chat.messages.transform": (_, { messages }) => addReminders(state, messages),
    "experimental.session.compacting": ({ sessionID }) => {
      const session = state.sessions.get(sessionID);
      if (session) session.isCompacting = true;
    },
    event: ({ event }) => onEvent(state, event),
    dispose: () => dispose(state),
  };
  return Object.fromEntries(
    Object.entries(handlers).map(([name, handler]) => [name, neverThrowing(handler)]),
  );
}
