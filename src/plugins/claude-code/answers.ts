// Takes answers from the outbox and gives them to Claude Code.

import { dataDir } from "../../config/paths.ts";
import type { DeliveryFailure, DeliveryOutcome } from "../../hosts/delivery.ts";
import { isExpired, type OutboxMessage, wakeupPipe } from "../../hosts/shared/outbox/protocol.ts";
import {
  receiveMessages,
  type Receiver,
  type Runtime,
  startListening,
  stopListening,
} from "../outbox.ts";
import type { Engine } from "./api.ts";
import { answerDialog } from "./dialogs.ts";
import { readEnv } from "./launcher.ts";
import { readSettings } from "./settings.ts";
import type { Conversation, State, SubmittedAnswer } from "./state.ts";
import { isRewound } from "./unreported.ts";

/** With a wakeup pipe, polling only serves to notice that the conversation was replaced. */
const POLL_MS = { withPipe: 15_000, withoutPipe: 400 };
/** How long Claude Code takes to start the next conversation after one ends. */
const SWITCH_MS = 1000;
/** A new conversation has nothing to answer yet, so Claude Code can finish starting first. */
const START_DELAY_MS = 2000;
const ACTIVE_AGENT = ["pending", "running", "waiting"];

/**
 * Creates a named pipe and prints what is written to it. A module cannot watch a folder, and fast
 * polling would cost an idle session 0.6% of a core. The script's input closes when Claude Code
 * ends, even by a kill, and the script then removes the pipe.
 */
const PIPE_READER = `mkdir -p "\${1%/*}" && mkfifo -m 600 "$1" || exit
trap 'kill $!; rm -f "$1"' EXIT
trap exit HUP INT TERM
cat <>"$1" &
cat >/dev/null`;

function runtimeOf($: Engine, { now }: State): Runtime {
  return {
    exists: (path) => $.fs.exists(path),
    list: async (folder) => (await $.fs.list(folder)).map(({ name }) => name),
    read: (path) => $.fs.read(path),
    write: (path, text) => $.fs.write(path, text),
    remove: (path) => $.fs.remove(path),
    sleep: (ms) => $.clock.sleep(ms),
    now,
  };
}

/** The receiver for the conversation on screen, which starts listening if it is new. */
async function currentReceiver($: Engine, state: State): Promise<Receiver> {
  const [session, env] = await Promise.all([$.session.id(), readEnv($)]);
  const { conversation, windowId } = state;
  const previous = conversation.receiver;
  if (previous?.key.session === session) return previous;
  const key = { host: "claude-code", session } as const;
  const receiver = { runtime: runtimeOf($, state), dataFolder: dataDir(env), windowId, key };
  conversation.receiver = receiver;
  if (previous) await stopListening(previous);
  await startListening(receiver);
  return receiver;
}

function isLatestTurn({ turn }: Conversation, message: OutboxMessage): boolean {
  return !turn || turn === message.turn;
}

/** Claude Code would queue a prompt and run it later, so it gets one only while it is idle. */
async function whyNotSubmit(
  $: Engine,
  conversation: Conversation,
  message: OutboxMessage,
): Promise<DeliveryFailure | null> {
  const [{ state }, agents, rewound, session] = await Promise.all([
    $.session.info(),
    $.agent.list(),
    isRewound($, conversation),
    $.session.id(),
  ]);
  if (session !== conversation.receiver?.key.session) return "closed";
  if (state?.status === "waiting") return "dialog";
  if (!isLatestTurn(conversation, message) || rewound) return "moved-on";
  // A background agent also makes the status busy, but does not delay a prompt.
  const hasActiveAgent = agents.some(({ status }) => ACTIVE_AGENT.includes(status));
  const { isTurnRunning, promptsEntering, submitted } = conversation;
  const isBusy = state?.status === "busy" && !hasActiveAgent;
  return isBusy || isTurnRunning || promptsEntering || submitted ? "busy" : null;
}

/** Submits an answer as the user's prompt. If it is delayed, {@linkcode whyBlock} withdraws it. */
export async function submitAnswer(
  $: Engine,
  conversation: Conversation,
  { text, at, consent }: { text: string; at: number; consent?: string },
): Promise<DeliveryOutcome> {
  const submitted: SubmittedAnswer = { text, at, turn: conversation.turn };
  conversation.submitted = submitted;
  try {
    const { drop } = await $.prompt.submit({ text, asUser: true, consent });
    const failure = conversation.isStopped ? "after-esc" : "host-error";
    return submitted.dropped ?? (drop === undefined ? "sent" : failure);
  } finally {
    conversation.submitted = undefined;
  }
}

/** The reason to block a prompt on its way to the model, if it is our answer and has gone stale. */
export function whyBlock({ conversation, now }: State, prompt: string): string | null {
  const { submitted, turn } = conversation;
  if (submitted?.text !== prompt) return null;
  if (submitted.turn !== turn) submitted.dropped = "moved-on";
  else if (isExpired(submitted, now())) submitted.dropped = "not-taken";
  return submitted.dropped ? "Your answer to the card came too late, and was withdrawn." : null;
}

async function deliver($: Engine, state: State, message: OutboxMessage): Promise<DeliveryOutcome> {
  const { conversation } = state;
  const { dialog, response, at } = message;
  const settings = await readSettings($, state);
  if (!settings?.answering) return "switched-off";
  if (dialog !== null) {
    return await answerDialog($, state, { id: dialog, response, mayApprove: settings.approvals });
  }
  if (response.kind !== "prompt") return "in-window";
  const failure = await whyNotSubmit($, conversation, message);
  if (failure) return failure;
  if (isExpired(message, state.now())) return "not-taken";
  return await submitAnswer($, conversation, { text: response.text, at });
}

async function checkOutbox($: Engine, state: State): Promise<void> {
  await receiveMessages(await currentReceiver($, state), {
    isForThisWindow: (message) =>
      message.dialog?.startsWith(state.windowId) ?? isLatestTurn(state.conversation, message),
    deliver: (message) => deliver($, state, message).catch(() => "host-error"),
  });
}

/** Calls back at each write to the wakeup pipe. Settles only if it fails, as it does without `sh`. */
async function readWakeups($: Engine, { windowId }: State, onWakeup: () => void): Promise<void> {
  const pipe = wakeupPipe(dataDir(await readEnv($)), windowId);
  const { token } = await $.process.open({ argv: ["/bin/sh", "-c", PIPE_READER, "sh", pipe] });
  while ((await $.process.read({ token })).text !== undefined) onWakeup();
}

/** Starts taking answers. Rejects on a version of Claude Code that lacks the calls for it. */
export async function watchOutbox($: Engine, state: State): Promise<void> {
  await $.session.info();
  if (state.isWatchingOutbox) return;
  state.isWatchingOutbox = true;
  const check = (): Promise<void> => checkOutbox($, state).catch(() => {});
  $.clock.every(POLL_MS.withPipe, check);
  if (await $.session.turns() === 0) await $.clock.sleep(START_DELAY_MS);
  await check();
  await readWakeups($, state, check).catch(() => {});
  $.clock.every(POLL_MS.withoutPipe, check);
}

/** Stops listening for a conversation that has ended, and soon starts for the next. */
export async function leaveConversation(
  $: Engine,
  state: State,
  { receiver }: Conversation,
): Promise<void> {
  if (!receiver) return;
  $.clock.sleep(SWITCH_MS).then(() => checkOutbox($, state)).catch(() => {});
  await stopListening(receiver);
}

/** Records that the main agent's turn has begun or ended. */
export async function noteTurn($: Engine, state: State, isRunning: boolean): Promise<void> {
  const { conversation } = state;
  conversation.isTurnRunning = isRunning;
  if (!state.isWatchingOutbox) return;
  if (isRunning) conversation.turn = (await $.session.info()).promptId;
  const promptRefusal = conversation.isStopped ? "after-esc" : undefined;
  await startListening(await currentReceiver($, state), { promptRefusal });
}
