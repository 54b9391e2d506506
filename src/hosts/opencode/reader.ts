// OpenCode stores each model step as a message with parts. Its export holds the same in one file.

import { xdgDir } from "../../config/paths.ts";
import type { TurnEnd } from "../../transcript/model.ts";
import { objectOf, objectsOf, textOf } from "../../base/json.ts";
import { causeOf } from "../shared/errors.ts";
import { asText, contentText } from "../shared/transcript/fields.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { HostReader, Row } from "../shared/transcript/reader.ts";
import { store } from "./store.ts";

const ERRORS = new Map<unknown, TurnEnd>([
  ["MessageAbortedError", "interrupted"],
  ["MessageOutputLengthError", "token-limit"],
]);

function readUser(log: TurnLog, info: Row, parts: Row[]): void {
  const texts = parts.filter((part) => part.type === "text");
  const request = texts.find((part) => objectOf(part.metadata).plainSpeak === "repair");
  if (request) return log.redrive(contentText([request]), true);
  const typed = texts.filter((part) => !part.synthetic && !part.ignored);
  const added = contentText(texts.filter((part) => part.synthetic));
  if (typed.length || parts.some((part) => part.type === "file" || part.type === "subtask")) {
    log.prompt({ text: contentText(typed), id: info.id, plan: info.agent === "plan" });
    return log.context(added);
  }
  // A note for the screen, or the word to go on after a compaction.
  const asksNothing = (part: Row): unknown =>
    part.ignored || objectOf(part.metadata).compaction_continue;
  if (added && !texts.some(asksNothing) && log.turn?.end === "completed") log.redrive(added);
}

function readTool(log: TurnLog, part: Row): void {
  const { status, input, output, error, metadata } = objectOf(part.state);
  log.tool({ id: part.callID, name: part.tool, input });
  if (status !== "completed" && status !== "error") return;
  const result = asText(output ?? error);
  log.result(part.callID, { result, failed: status === "error", data: metadata });
}

function readAssistant(log: TurnLog, info: Row, parts: Row[]): void {
  const texts = parts.filter((part) => part.type === "text");
  if (info.summary === true) return log.compaction(contentText(texts));
  for (const part of parts) {
    if (part.type === "text") log.text(textOf(part.text) ?? "", info.id);
    else if (part.type === "reasoning") log.thinking(part.text);
    else if (part.type === "tool") readTool(log, part);
  }
  const { name, data } = objectOf(info.error);
  const finish = info.finish ?? parts.findLast((part) => part.type === "step-finish")?.reason;
  const message = textOf(objectOf(data).message) ?? "";
  if (ERRORS.has(name)) {
    log.system(message);
    log.end(ERRORS.get(name)!);
  } else if (info.error) log.error({ message, cause: causeOf(name, objectOf(data).statusCode) });
  else if (finish === "length") log.end("token-limit");
  else log.end(finish && finish !== "tool-calls" ? "completed" : "open");
}

function readMessage(log: TurnLog, message: Row): void {
  const info = objectOf(message.info);
  log.time = objectOf(info.time).created;
  if (info.role === "user") readUser(log, info, objectsOf(message.parts));
  else if (info.role === "assistant") readAssistant(log, info, objectsOf(message.parts));
}

function open(log: TurnLog): (row: Row) => void {
  /** What `/undo` took back stays stored until the next prompt. Ids sort by time. */
  let undoneFrom: string | null = null;
  const read = (message: Row): void => {
    if (!undoneFrom || asText(objectOf(message.info).id) < undoneFrom) readMessage(log, message);
    else log.rewind(log.turns.count);
  };
  return (row) => {
    if ("parts" in row) return read(row);
    const info = objectOf(row.info);
    log.info.id = textOf(info.id) ?? log.info.id;
    log.info.cwd = textOf(info.directory);
    log.info.subagent = Boolean(info.parentID);
    log.time = objectOf(info.time).created;
    undoneFrom = textOf(objectOf(info.revert).messageID);
    log.each(row, "messages", read);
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
