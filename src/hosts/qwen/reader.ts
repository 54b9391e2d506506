// Each of Qwen Code's rows names its parent. A stop hook's message is not recorded.

import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { lastRow } from "../../base/json_lines.ts";
import { causeOf } from "../shared/errors.ts";
import {
  contentText,
  functionResult,
  inTag,
  NAME_BYTES,
  spokenText,
} from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
import { qwenDir } from "./folder.ts";

/** The start of a part that a hook or an editor added to a prompt. */
const CONTEXT = /^(<qwen:user-prompt-submit-context>|<system-reminder>[^]*<\/system-reminder>\s*$)/;
/** Our answer, in the envelope that Qwen Code puts around a controller's message. */
const ANSWER =
  /^<cross_session_message [^>]*controller="plain-speak">\n([^]*)\n<\/cross_session_message>/;
const TYPES = new Set<unknown>(["user", "assistant", "tool_result", "system"]);

/** The user's words in a row, if Plain Speak relayed them. */
export function relayedAnswer(row: Payload): string | null {
  const [, escaped] = ANSWER.exec(contentText(objectOf(row.message).parts)) ?? [];
  return escaped?.replaceAll("&lt;", "<") ?? null;
}

function readUser(builder: TurnBuilder, row: Payload, parts: Payload[]): void {
  const isContext = (part: Payload): boolean => CONTEXT.test(textOf(part.text) ?? "");
  const answer = relayedAnswer(row);
  const text = answer ?? textOf(objectOf(row.systemPayload).displayText) ??
    contentText(parts.filter((part) => !isContext(part)));
  if (row.subtype === "mid_turn_user_message") builder.steer(text);
  else {
    // A rewind names the parent of the first prompt that it drops.
    builder.turns.mark(textOf(row.parentUuid) ?? "");
    const byUser = answer !== null || (row.provenance ?? "real_user") === "real_user";
    builder.prompt({ text, id: row.uuid, origin: byUser ? "user" : "system" });
  }
  builder.context(contentText(parts.filter(isContext)));
}

function readAssistant(builder: TurnBuilder, row: Payload, parts: Payload[]): void {
  // Only a stop hook makes the model speak again after a final message.
  if (builder.turn?.end === "completed") builder.redrive("");
  for (const part of parts) if (part.thought) builder.thinking(part.text);
  const said = builder.text(spokenText(parts), row.uuid);
  const calls = parts.filter((part) => part.functionCall).map((part) =>
    objectOf(part.functionCall)
  );
  for (const { id, name, args } of calls) builder.tool({ id, name, input: args });
  if (said && !calls.length) builder.end("completed");
}

function readResults(builder: TurnBuilder, row: Payload, parts: Payload[]): void {
  const { status, resultDisplay: data } = objectOf(row.toolCallResult);
  const failed = status === "error" || status === "cancelled";
  for (const part of parts.filter((part) => part.functionResponse)) {
    builder.result(objectOf(part.functionResponse).id, {
      result: functionResult([part]),
      failed,
      data,
    });
  }
}

function readSystem(builder: TurnBuilder, row: Payload): void {
  const payload = objectOf(row.systemPayload);
  if (row.subtype === "rewind") builder.rewind(builder.turns.countAt(textOf(row.parentUuid) ?? ""));
  else if (row.subtype === "chat_compression") {
    const summary = contentText(objectsOf(payload.compressedHistory)[0]?.parts);
    builder.compaction(inTag(summary, "state_snapshot")?.trim() ?? summary);
  } else if (objectOf(payload.uiEvent)["event.name"] === "qwen-code.api_error") {
    const { error_message: message, status_code: status } = objectOf(payload.uiEvent);
    if (builder.turn?.end !== "open") return;
    builder.error({ message: textOf(message) ?? "", cause: causeOf(status) });
  }
}

function open(builder: TurnBuilder): (row: Payload) => void {
  let countsUsage = false;
  return (row) => {
    builder.info.id = textOf(row.sessionId) ?? builder.info.id;
    builder.info.cwd ??= textOf(row.cwd);
    builder.info.subagent ||= row.isSidechain === true;
    builder.time = row.timestamp;
    const parts = objectsOf(objectOf(row.message).parts);
    if (row.type === "user") readUser(builder, row, parts);
    else if (row.type === "assistant") readAssistant(builder, row, parts);
    else if (row.type === "tool_result") readResults(builder, row, parts);
    else if (row.type === "system") readSystem(builder, row);
    if (row.type !== "assistant") return;
    // An interrupted message has no usage figures. Some providers never give any.
    if (countsUsage && !row.usageMetadata) builder.end("interrupted");
    countsUsage ||= Boolean(row.usageMetadata);
  };
}

/** Reads Qwen Code's chat files. */
export const reader: HostReader = {
  newestTested: "0.24.4",
  claims: (row) =>
    TYPES.has(row.type) && ("parts" in objectOf(row.message) || "systemPayload" in row),
  open,
  rewinds: true,
  sessionName: (path) =>
    objectOf(lastRow(path, /"subtype": ?"custom_title"/, NAME_BYTES).systemPayload).customTitle,
  places: (env) => [
    `${env.get("QWEN_RUNTIME_DIR") || qwenDir(env)}/projects`,
  ],
  files: /\/chats\/[^/]+\.jsonl$/,
  resume: {
    command: "qwen --resume ",
    profile: { variable: "QWEN_HOME", inPath: /^(.+)[\\/]projects[\\/]/ },
  },
};
