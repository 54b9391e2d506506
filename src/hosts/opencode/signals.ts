// Reads the dialogs and errors that our plugin reports.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import type { ErrorCause } from "../../transcript/model.ts";
import { type DialogContent, dialogContent } from "../../turn/dialog.ts";
import type { EventBase, SignalEvent } from "../../turn/event.ts";
import { contentOfCall } from "../shared/hook/dialog_content.ts";

const CAUSES_BY_STATUS: ReadonlyMap<unknown, ErrorCause> = new Map([
  [401, "login"],
  [402, "credit"],
  [429, "usage-limit"],
]);

/** The signal for one of OpenCode's errors, or `null` if the turn continues after it. */
export function errorSignal(base: EventBase, error: unknown): SignalEvent | null {
  const { name, data } = objectOf(error);
  // OpenCode compacts the session and continues.
  if (name === "ContextOverflowError") return null;
  if (name === "MessageAbortedError") return { ...base, kind: "signal", signal: "interrupted" };
  const { message, statusCode } = objectOf(data);
  const cause = name === "ProviderAuthError"
    ? "login"
    : CAUSES_BY_STATUS.get(statusCode) ?? "other";
  const hostError = { message: textOf(message) ?? "", cause };
  return { ...base, kind: "signal", signal: "error", error: hostError };
}

function permissionContent(asked: Payload, call: Payload): DialogContent | undefined {
  const { permission, patterns } = asked;
  const metadata = objectOf(asked.metadata);
  if (permission === "edit" && typeof metadata.diff === "string") {
    const path = textOf(metadata.filepath) ?? "";
    return dialogContent({ kind: "permission", detail: metadata.diff, format: "diff", path });
  }
  const tool = textOf(call.tool);
  const { filePath, ...input } = objectOf(call.input);
  const known = tool && (filePath ?? Object.keys(input).length)
    ? { ...input, ...filePath ? { file_path: filePath } : {} }
    : { ...metadata, patterns };
  // One call can ask twice, as for a folder outside the project and then for the command itself.
  const asksFor = permission === tool ? {} : { permission, patterns };
  return contentOfCall(tool ?? String(permission), { ...known, ...asksFor });
}

function contentOf({ kind, asked, call, plan }: Payload): DialogContent | undefined {
  if (kind === "permission") return permissionContent(objectOf(asked), objectOf(call));
  if (kind === "question") return contentOfCall("question", asked);
  const [detail, path] = [textOf(objectOf(plan).text), textOf(objectOf(plan).path) ?? ""];
  return detail ? dialogContent({ kind: "plan", detail, path, format: "markdown" }) : undefined;
}

/** The signal for a dialog that has opened. */
export function dialogSignal(base: EventBase, payload: Payload): SignalEvent {
  const { kind, agent, asked, call } = payload;
  const { id, permission } = objectOf(asked);
  const tool = textOf(objectOf(call).tool ?? permission);
  // The plugin says which dialog is shown whenever several are open.
  const dialog = { tool, agent: textOf(agent), hostId: textOf(id) ?? undefined, order: 0 };
  const signal = kind === "question" || kind === "plan" ? kind : "permission";
  return { ...base, kind: "signal", signal, dialog, content: contentOf(payload) };
}
