// Takes answers from the outbox and gives them to OpenCode.

import { isMainThread } from "node:worker_threads";
import type { DeliveryOutcome, UserResponse } from "../../hosts/delivery.ts";
import { isExpired, type OutboxMessage } from "../../hosts/shared/outbox/protocol.ts";
import { denialMessage } from "../denial.ts";
import { nodeRuntime, readUserSettings, watchOutbox } from "../node.ts";
import { receiveMessages, type Receiver, startListening, stopListening } from "../outbox.ts";
import { type Part, withTimeout } from "./api.ts";
import { onDialogClosed, readPlan } from "./dialogs.ts";
import { isScripted } from "./hook.ts";
import { type Dialog, lastPrompt, type Session, type State } from "./state.ts";

/** Sends a message in the last prompt's mode and model. OpenCode would default to Build. */
export async function sendMessage(state: State, session: Session, part: Part): Promise<boolean> {
  const { agent, model, system } = lastPrompt(session)!;
  const body = { agent, model, variant: model?.variant, system, parts: [part] };
  const sent = state.client.session.promptAsync({ path: { id: session.info.id }, body });
  return !(await withTimeout(sent)).error;
}

async function submit(state: State, session: Session, text: string): Promise<DeliveryOutcome> {
  const accepted = new Promise<void>((onAccepted) => session.submitted = { text, onAccepted });
  if (!await sendMessage(state, session, { type: "text", text })) return "host-error";
  // No event says that the screen has left a session, as with `/new`, so it is always selected.
  const body = { type: "tui.session.select", properties: { sessionID: session.info.id } };
  if (!isMainThread) await withTimeout(state.client.tui.publish({ body })).catch(() => {});
  await withTimeout(accepted);
  return "sent";
}

async function answerPrompt(
  state: State,
  session: Session,
  message: OutboxMessage,
): Promise<DeliveryOutcome> {
  if (message.response.kind !== "prompt") return "in-window";
  const { data } = await withTimeout(state.client.session.get({ path: { id: session.info.id } }));
  if (session.dialogs.size) return "dialog";
  // After `/undo`, the card is no longer in the conversation.
  if (session.turn !== message.turn || data?.revert) return "moved-on";
  if (session.isBusy) return "busy";
  if (isExpired(message, Date.now())) return "not-taken";
  return await submit(state, session, message.response.text);
}

/** The body of OpenCode's reply call, or `null` if the dialog does not offer the response. */
function replyBody({ kind, plan }: Dialog, response: UserResponse): object | null {
  if (response.kind === "prompt" || (response.kind === "answers") !== (kind === "question")) {
    return null;
  }
  if (response.kind === "answers") {
    const answers = response.answers.map(({ labels, words }) =>
      words ? [...labels, words] : labels
    );
    return { answers };
  }
  if (kind === "permission") {
    if (response.kind === "allow") return { reply: "once" };
    return { reply: "reject", message: denialMessage(kind, response.text) };
  }
  // Any answer but exactly "No" approves a plan, so the user's words follow as a prompt.
  if (response.kind === "deny") return { answers: [["No"]] };
  return plan?.text ? { answers: [["Yes"]] } : null;
}

async function answerDialog(
  state: State,
  session: Session,
  { id, response, mayApprove }: { id: string; response: UserResponse; mayApprove: boolean },
): Promise<DeliveryOutcome> {
  const dialog = session.dialogs.get(id);
  if (!dialog) return "moved-on";
  const { kind, plan } = dialog;
  const body = replyBody(dialog, response);
  if (!body) return "in-window";
  if (kind === "permission" && response.kind === "allow" && !mayApprove) return "approvals-off";
  if (plan && await readPlan(plan.path) !== plan.text) return "changed";
  const idle = new Promise<void>((onIdle) => session.onIdle = onIdle);
  const url = `/${kind === "permission" ? kind : "question"}/${id}/reply`;
  const { response: { status } } = await withTimeout(state.client._client.post({ url, body }));
  if (status !== 200 && status !== 404) return "host-error";
  void onDialogClosed(state, session, id);
  if (status === 404) return "moved-on";
  if (kind !== "plan" || response.kind !== "deny" || !response.text) return "sent";
  await withTimeout(idle);
  const outcome = await submit(state, session, denialMessage(kind, response.text));
  // The plan has been refused by now, even if the words were lost.
  return outcome === "sent" ? outcome : "unconfirmed";
}

async function deliver(
  state: State,
  session: Session,
  message: OutboxMessage,
): Promise<DeliveryOutcome> {
  const { dialog: id, response } = message;
  const { answering, approvals } = await readUserSettings(state.env);
  if (!answering) return "switched-off";
  if (id === null) return await answerPrompt(state, session, message);
  return await answerDialog(state, session, { id, response, mayApprove: approvals });
}

function receiverOf({ dataFolder, windowId }: State, { info }: Session): Receiver {
  const key = { host: "opencode", session: info.id } as const;
  return { runtime: nodeRuntime, dataFolder, windowId, key };
}

function checkOutbox(state: State): void {
  for (const session of state.sessions.values()) {
    void receiveMessages(receiverOf(state, session), {
      isForThisWindow: ({ dialog, turn }) =>
        dialog === null ? turn === session.turn : session.dialogs.has(dialog),
      deliver: (message) => deliver(state, session, message),
    });
  }
}

/** Starts taking a session's answers. Call it at each turn: a reinstall may replace the outbox. */
export async function listen(state: State, session: Session): Promise<void> {
  if (isScripted()) return;
  state.outboxWatch?.abort();
  const { signal } = state.outboxWatch = new AbortController();
  await watchOutbox(state.dataFolder, { signal, onChange: () => checkOutbox(state) });
  await startListening(receiverOf(state, session));
}

/** Stops taking answers for every session. */
export async function stopAll(state: State): Promise<void> {
  if (!state.outboxWatch) return;
  state.outboxWatch.abort();
  const sessions = [...state.sessions.values()];
  await Promise.all(sessions.map((session) => stopListening(receiverOf(state, session))));
}
