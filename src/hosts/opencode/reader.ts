// OpenCode stores each model step as a message with parts. Its export holds the same in one file.

import { xdgDir } from "../../config/paths.ts";
import type { TurnEnd } from "../../transcript/model.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { causeOf } from "../shared/errors.ts";
import { asText, contentText } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
import { store } from "./store.ts";

const ERRORS = new Map<unknown, TurnEnd>([
  ["MessageAbortedError", "interrupted"],
  ["MessageOutputLengthError", "token-limit"],
]);

function readUser(builder: TurnBuilder, info: Payload, parts: Payload[]): void {
  const texts = parts.filter((part) => part.type === "text");
  const request = texts.find((part) => objectOf(part.metadata).plainSpeak === "repair");
  if (request) return builder.redrive(contentText([request]), true);
  const typed = texts.filter((part) => !part.synthetic && !part.ignored);
  const added = contentText(texts.filter((part) => part.synthetic));
  if (typed.length || parts.some((part) => part.type === "file" || part.type === "subtask")) {
    builder.prompt({ text: contentText(typed), id: info.id, plan: info.agent === "plan" });
    return builder.context(added);
  }
  // A note that is only for the screen, or OpenCode's own prompt to continue after a compaction.
  const asksNothing = (part: Payload): unknown =>
    part.ignored || objectOf(part.metadata).compaction_continue;
  if (added && !texts.some(asksNothing) && builder.turn?.end === "completed") {
    builder.redrive(added);
  }
}

function readTool(builder: TurnBuilder, part: Payload): void {
  const { status, input, output, error, metadata } = objectOf(part.state);
  builder.tool({ id: part.callID, name: part.tool, input });
  if (status !== "completed" && status !== "error") return;
  const result = asText(output ?? error);
  builder.result(part.callID, { result, failed: status === "error", data: metadata });
}

function readAssistant(builder: TurnBuilder, info: Payload, parts: Payload[]): void {
  const texts = parts.filter((part) => part.type === "text");
  if (info.summary === true) return builder.compaction(contentText(texts));
  for (const part of parts) {
    if (part.type === "text") builder.text(textOf(part.text) ?? "", info.id);
    else if (part.type === "reasoning") builder.thinking(part.text);
    else if (part.type === "tool") readTool(builder, part);
  }
  const { name, data } = objectOf(info.error);
  const finish = info.finish ?? parts.findLast((part) => part.type === "step-finish")?.reason;
  const message = textOf(objectOf(data).message) ?? "";
  if (ERRORS.has(name)) {
    builder.system(message);
    builder.end(ERRORS.get(name)!);
  } else if (info.error) {
    builder.error({ message, cause: causeOf(name, objectOf(data).statusCode) });
  } else if (finish === "length") builder.end("token-limit");
  else builder.end(finish && finish !== "tool-calls" ? "completed" : "open");
}

function readMessage(builder: TurnBuilder, message: Payload): void {
  const info = objectOf(message.info);
  builder.time = objectOf(info.time).created;
  if (info.role === "user") readUser(builder, info, objectsOf(message.parts));
  else if (info.role === "assistant") readAssistant(builder, info, objectsOf(message.parts));
}

function open(builder: TurnBuilder): (row: Payload) => void {
  /** Undone messages stay stored until the next prompt. Ids sort by time. */
  let undoneFrom: string | null = null;
  const read = (message: Payload): void => {
    if (!undoneFrom || asText(objectOf(message.info).id) < undoneFrom) {
      readMessage(builder, message);
    } else builder.rewind(builder.turns.count);
  };
  return (row) => {
    if ("parts" in row) return read(row);
    const info = objectOf(row.info);
    builder.info.id = textOf(info.id) ?? builder.info.id;
    builder.info.cwd = textOf(info.directory);
    builder.info.subagent = Boolean(info.parentID);
    builder.time = objectOf(info.time).created;
    undoneFrom = textOf(objectOf(info.revert).messageID);
    builder.each(row, "messages", read);
  };
}

/** Reads OpenCode's exports and its `opencode.db`. */
export const reader: HostReader = {
  newestTested: "1.19.5",
  claims: (row) => Array.isArray(row.messages) && "id" in objectOf(row.info),
  open,
  manySessions: true,
  store,
  places: (env) => [`${xdgDir(env, "XDG_DATA_HOME", ".local/share")}/opencode/opencode.db`],
  files: /\.db$/,
  resume: {
    command: "opencode --session ",
    profile: { variable: "XDG_DATA_HOME", inPath: /^(.+)[\\/]opencode[\\/]opencode\.db$/ },
  },
};
