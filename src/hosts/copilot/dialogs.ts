// Copilot CLI's notification has only one line about a permission dialog. Its event log has the
// whole request, which is written just before the notification.

import { fingerprint } from "../../base/fingerprint.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";
import { rowsBackward } from "../../base/json_lines.ts";
import { pause } from "../../base/time.ts";
import { type DialogContent, dialogContent } from "../../turn/dialog.ts";
import type { SignalEvent } from "../../turn/event.ts";
import { asText, toolDetail } from "../shared/transcript/fields.ts";

const FLUSH_TIMEOUT_MS = 1500;
const POLL_MS = 25;
const RELEVANT =
  /"type": ?"(permission\.\w+|tool\.execution_start|user\.message)"|"notificationType"/;

/** An open permission request, with the main agent's call that it is for. */
interface OpenRequest {
  request: Payload;
  call?: Payload;
}

/** This turn's open requests, or `null` if the log has not reached the notification yet. */
function openRequests(transcript: string | null, notification: Payload): OpenRequest[] | null {
  const completed = new Set<unknown>();
  const open: OpenRequest[] = [];
  let hasNotification = false;
  for (const { type, data: fields, agentId } of rowsBackward(transcript, RELEVANT)) {
    const data = objectOf(fields);
    if (type === "user.message" && !agentId && data.delivery === "idle") break;
    const { timestamp, message } = objectOf(data.input);
    hasNotification ||= timestamp === notification.timestamp && message === notification.message;
    if (type === "permission.completed") completed.add(data.requestId);
    else if (type === "permission.requested") {
      const isOpen = !completed.has(data.requestId) && !data.resolvedByHook;
      if (isOpen) open.push({ request: objectOf(data.permissionRequest) });
    } else if (type === "tool.execution_start" && !agentId) {
      for (const item of open) if (item.request.toolCallId === data.toolCallId) item.call = data;
    }
  }
  return hasNotification ? open : null;
}

function subjectOf({ fullCommandText, fileName, path, url, toolName }: Payload): string {
  return textOf(fullCommandText ?? fileName ?? path ?? url ?? toolName) ?? "";
}

/** The request that a message such as "Run command: touch a" is about, if that is certain. */
function requestFor(message: string, open: OpenRequest[]): OpenRequest | undefined {
  if (open.length === 1) return open[0];
  const [first, ...others] = open.filter(({ request }) =>
    message.endsWith(`: ${subjectOf(request)}`)
  );
  const shown = ({ request }: OpenRequest): string => asText(contentOf(request));
  return first && others.every((other) => shown(other) === shown(first)) ? first : undefined;
}

function contentOf(request: Payload): DialogContent | undefined {
  const kind = "permission";
  const subject = subjectOf(request);
  if (!subject) return undefined;
  switch (request.kind) {
    case "shell": {
      // For any other kind, `intention` is Copilot CLI's own label and not the agent's.
      const description = textOf(request.intention) ?? "";
      return dialogContent({ kind, description, detail: subject, format: "command" });
    }
    case "write": {
      const detail = textOf(request.diff)?.trimStart();
      return detail ? dialogContent({ kind, path: subject, detail, format: "diff" }) : undefined;
    }
    case "read":
      return dialogContent({ kind, path: subject });
    case "url":
      return dialogContent({ kind, detail: subject, format: "address" });
    case "mcp":
      return dialogContent({ kind, detail: asText(request.args) });
    default:
      return undefined;
  }
}

/** What a `permission_prompt` notification is about. Empty if the log does not say in time. */
export async function permissionOf(
  transcript: string | null,
  notification: Payload,
): Promise<Pick<SignalEvent, "dialog" | "content">> {
  const deadline = Date.now() + FLUSH_TIMEOUT_MS;
  let open;
  while (!(open = openRequests(transcript, notification)) && Date.now() < deadline) {
    await pause(POLL_MS);
  }
  const found = requestFor(textOf(notification.message) ?? "", open ?? []);
  if (!found) return {};
  const { call, request } = found;
  const dialog = call &&
    { tool: textOf(call.toolName), call: fingerprint(toolDetail(call.arguments)) };
  return { dialog, content: contentOf(request) };
}
