// Reports OpenCode's permission prompts, questions and plans as they open and close.

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Asked, type Part, withTimeout } from "./api.ts";
import { runHook } from "./hook.ts";
import type { Dialog, Session, State } from "./state.ts";

/** The plan tool's question is the only place that names the plan's file. */
const PLAN_FILE = /^Plan at (.+) is complete\./;

/** A plan's text as it is now, or `null` if it cannot be read. */
export function readPlan(path: string): Promise<string | null> {
  return readFile(path, "utf8").catch(() => null);
}

/** The tool call that a dialog is for. The event lacks its name and its description. */
async function fetchCall({ client }: State, { sessionID, tool }: Asked): Promise<Part | undefined> {
  if (!tool) return;
  const path = { id: sessionID, messageID: tool.messageID };
  const { data } = await withTimeout(client.session.message({ path }));
  return data.parts.find(({ callID }) => callID === tool.callID);
}

/** The payload's fields for a dialog that has opened. */
async function describe(state: State, session: Session, dialog: Dialog): Promise<object> {
  const { asked } = dialog;
  const call = await fetchCall(state, asked).catch(() => undefined);
  const [question] = asked.questions ?? [];
  // The plan tool takes any answer but "No" as approval, so it must never pass for a question.
  const isPlanLike = question?.header === "Build Agent" && question.custom === false;
  if (question && (call?.tool === "plan_exit" || isPlanLike)) {
    dialog.kind = "plan";
    const file = PLAN_FILE.exec(question.question)?.[1];
    const path = file && resolve(state.worktree, file);
    if (path) dialog.plan = { path, text: await readPlan(path) };
  }
  return {
    kind: dialog.kind,
    asked,
    agent: asked.sessionID === session.info.id ? null : asked.sessionID,
    call: call && { tool: call.tool, input: call.state?.input },
    plan: dialog.plan,
  };
}

/** The window shows permissions before questions, and sorts each by session id and then by id. */
function shownDialog({ dialogs }: Session): string | undefined {
  const key = ({ questions, sessionID, id }: Asked): string =>
    `${questions ? 1 : 0} ${sessionID} ${id}`;
  return [...dialogs.values()].map(({ asked }) => asked)
    .sort((a, b) => key(a) < key(b) ? -1 : 1)[0]?.id;
}

/** Reports a change, and which dialog the window shows if there are several. */
async function report(
  state: State,
  session: Session,
  [event, fields]: [string, object | Promise<object>],
): Promise<void> {
  const changed = runHook(state, session, event, fields);
  const id = session.dialogs.size > 1 && shownDialog(session);
  await (id ? runHook(state, session, "shown", { id }) : changed);
}

/** Handles a dialog that the session or one of its subagents has opened. */
export function onDialogOpened(state: State, session: Session, asked: Asked): Promise<void> {
  const dialog: Dialog = { kind: asked.questions ? "question" : "permission", asked };
  session.dialogs.set(asked.id, dialog);
  return report(state, session, ["dialog", describe(state, session, dialog)]);
}

/** Handles a dialog that has been answered, by any route. */
export async function onDialogClosed(state: State, session: Session, id: string): Promise<void> {
  if (session.dialogs.delete(id)) await report(state, session, ["released", { id }]);
}
