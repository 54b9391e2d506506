// Gemini CLI announces a dialog with a notification. No hook follows the user's choice, so the
// inbox finds the dialog's end by its call in the transcript.

import { fingerprint } from "../../base/fingerprint.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { lastRow } from "../../base/json_lines.ts";
import { type DialogContent, dialogContent } from "../../turn/dialog.ts";
import type { EventBase, SignalEvent } from "../../turn/event.ts";
import { contentOfCall } from "../shared/hook/dialog_content.ts";
import { asText } from "../shared/transcript/fields.ts";

/** The payload has no text for these two, so the inbox takes it from the waiting call. */
const KINDS = new Map<unknown, SignalEvent["signal"]>([
  ["ask_user", "question"],
  ["exit_plan_mode", "plan"],
]);

/** The waiting call that fits, unless several different calls do. */
function waitingCall(transcript: string | null, fits: (call: Payload) => boolean): Payload | null {
  const { toolCalls } = lastRow(transcript, /"toolCalls":/);
  const [first, ...others] = objectsOf(toolCalls).filter((call) => !call.result && fits(call));
  const isCertain = first && others.every(({ args }) => asText(args) === asText(first.args));
  return isCertain ? first : null;
}

function contentOf(details: Payload, transcript: string | null): DialogContent | undefined {
  const kind = "permission";
  const { type, command, filePath, originalContent, newContent, prompt, urls } = details;
  if (type === "exec" && typeof command === "string") {
    // Only the call has the agent's description and the folder that the command runs in.
    const call = waitingCall(transcript, ({ args }) => objectOf(args).command === command);
    return contentOfCall("run_shell_command", call?.args ?? { command });
  }
  if (type === "edit" && typeof newContent === "string") {
    const edit = { before: textOf(originalContent) ?? "", after: newContent };
    return dialogContent({ kind, path: textOf(filePath) ?? "", format: "diff", edit });
  }
  if (type === "info" && typeof prompt === "string") {
    const detail = [urls].flat().filter(textOf).join("\n");
    if (!detail) return dialogContent({ kind, detail: prompt });
    return dialogContent({ kind, detail, format: "address", otherInput: asText({ prompt }) });
  }
  return undefined;
}

/** The payload names an MCP tool, but only the call has its arguments. */
function mcpDialog(details: Payload, transcript: string | null): Partial<SignalEvent> {
  const toolName = details.type === "mcp" && textOf(details.toolName);
  const call = toolName && waitingCall(transcript, ({ name }) => String(name).endsWith(toolName));
  if (!call) return {};
  const tool = String(call.name);
  return { dialog: { tool, call: tool }, content: contentOfCall(`mcp__${tool}`, call.args) };
}

/** The dialog that a `ToolPermission` notification announces. */
export function dialogOf(base: EventBase, payload: Payload): SignalEvent {
  const details = objectOf(payload.details);
  const { type, command, filePath, prompt, toolDisplayName } = details;
  const detail = textOf(command) ?? textOf(filePath) ?? textOf(prompt);
  const call = detail ? fingerprint(detail) : textOf(type);
  return {
    ...base,
    kind: "signal",
    signal: KINDS.get(type) ?? "permission",
    dialog: { call, tool: textOf(toolDisplayName) },
    content: contentOf(details, base.transcript),
    ...mcpDialog(details, base.transcript),
  };
}
