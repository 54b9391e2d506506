// Our extension for Copilot CLI, which runs it as a child process of each session. It reports
// questions and plans to our hook, and takes answers from the outbox.

import { execFile } from "node:child_process";
import process from "node:process";
import { fillForm } from "../../hosts/copilot/form.ts";
import type { DeliveryOutcome, UserResponse } from "../../hosts/delivery.ts";
import { isExpired, type OutboxMessage } from "../../hosts/shared/outbox/protocol.ts";
import { denialMessage } from "../denial.ts";
import { launcherCommand } from "../../platform/plugin_commands.ts";
import { nodeRuntime, processEnv, readUserSettings, watchOutbox } from "../node.ts";
import { newWindowId, receiveMessages, startListening } from "../outbox.ts";
import type { Session, SessionEvent } from "./api.ts";

const HOOK_TIMEOUT_MS = 10_000;
/** How long a prompt may take to pass the user's hooks. */
const PROMPT_TIMEOUT_MS = 15_000;
const POLL_MS = 25;

/** The mode of an approved plan. Copilot CLI recommends `autopilot`, which asks for nothing. */
const ASKING_MODE = "interactive";

interface State {
  session: Session;
  dataFolder: string;
  /** The events that opened the dialogs that are still open, by request id. */
  dialogs: Map<unknown, SessionEvent>;
  /** What became of each prompt, by message id. */
  prompts: Map<unknown, DeliveryOutcome>;
  /** When the latest prompt arrived, in epoch milliseconds. */
  promptedAt: number;
  lastHookRun: Promise<void>;
}

/** Passes an event to our hook, after the earlier ones. */
function report(state: State, event: SessionEvent): void {
  const [program, ...args] = launcherCommand(processEnv, state.dataFolder);
  const payload = { sessionId: state.session.sessionId, cwd: process.cwd(), extensionEvent: event };
  state.lastHookRun = state.lastHookRun.then(() =>
    new Promise((resolve) => {
      const options = { timeout: HOOK_TIMEOUT_MS, windowsHide: true };
      execFile(program!, [...args, "copilot", "signal", "extension"], options, () => resolve())
        .stdin?.on("error", () => {}).end(JSON.stringify(payload));
    })
  );
}

function onEvent(state: State, event: SessionEvent): void {
  const { type, data, agentId } = event;
  if (type === "user.message" && !agentId) {
    state.promptedAt = Date.now();
    state.prompts.set(data.messageId, "sent");
  } else if (type === "session.warning" && data.warningType === "policy_blocked") {
    state.prompts.set(data.originatingMessageId, "host-error");
  } else if (/^(elicitation|exit_plan_mode)\.(requested|completed)$/.test(type)) {
    if (type.endsWith("requested")) state.dialogs.set(data.requestId, event);
    else state.dialogs.delete(data.requestId);
    report(state, event);
  }
}

async function answerPrompt(state: State, message: OutboxMessage): Promise<DeliveryOutcome> {
  const { session, dialogs, prompts } = state;
  if (message.response.kind !== "prompt") return "in-window";
  // Copilot CLI would queue the prompt, and run it after whatever it is doing.
  const { processing } = await session.rpc.metadata.isProcessing();
  if (dialogs.size) return "dialog";
  if (state.promptedAt >= message.at) return "moved-on";
  if (processing) return "busy";
  if (isExpired(message, Date.now())) return "not-taken";
  const id = await session.send({ prompt: message.response.text });
  const deadline = performance.now() + PROMPT_TIMEOUT_MS;
  while (!prompts.has(id) && performance.now() < deadline) await nodeRuntime.sleep(POLL_MS);
  return prompts.get(id) ?? "unconfirmed";
}

async function answerDialog(
  { session: { rpc }, dialogs }: State,
  requestId: string,
  response: UserResponse,
): Promise<DeliveryOutcome> {
  const { type, data } = dialogs.get(requestId) ?? {};
  if (!data) return "moved-on";
  let handled;
  if (type === "elicitation.requested") {
    if (response.kind !== "answers" || data.elicitationSource) return "in-window";
    const content = fillForm(data.requestedSchema, response.answers);
    handled = rpc.ui.handlePendingElicitation({ requestId, result: { action: "accept", content } });
  } else if (response.kind === "deny") {
    const refusal = { approved: false, feedback: denialMessage("plan", response.text) };
    handled = rpc.ui.handlePendingExitPlanMode({ requestId, response: refusal });
  } else {
    const isOffered = Array.isArray(data.actions) && data.actions.includes(ASKING_MODE);
    if (response.kind !== "allow" || !isOffered) return "in-window";
    if (((await rpc.plan.read()).content ?? "") !== (data.planContent ?? "")) return "changed";
    const approval = { approved: true, selectedAction: ASKING_MODE };
    handled = rpc.ui.handlePendingExitPlanMode({ requestId, response: approval });
  }
  return (await handled).success ? "sent" : "moved-on";
}

async function deliver(state: State, message: OutboxMessage): Promise<DeliveryOutcome> {
  if (!(await readUserSettings(processEnv)).answering) return "switched-off";
  if (message.dialog === null) return await answerPrompt(state, message);
  return await answerDialog(state, message.dialog, message.response);
}

/** Starts the extension in a session that the loader has joined. */
export async function start(session: Session, dataFolder: string): Promise<void> {
  const state: State = {
    session,
    dataFolder,
    dialogs: new Map(),
    prompts: new Map(),
    promptedAt: 0,
    lastHookRun: Promise.resolve(),
  };
  const key = { host: "copilot", session: session.sessionId } as const;
  const receiver = { runtime: nodeRuntime, dataFolder, windowId: newWindowId(), key };
  const onChange = (): void =>
    void receiveMessages(receiver, {
      isForThisWindow: ({ dialog }) =>
        dialog === null ? state.promptedAt > 0 : state.dialogs.has(dialog),
      deliver: (message) => deliver(state, message),
    });
  session.on((event) => {
    onEvent(state, event);
    if (event.type === "session.idle") startListening(receiver).catch(() => {});
  });
  await watchOutbox(dataFolder, { signal: new AbortController().signal, onChange });
  await startListening(receiver);
}
