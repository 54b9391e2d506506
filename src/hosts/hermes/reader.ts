// Hermes exports one session a line, with the rows of its `messages` table as they are stored.

import { fingerprint } from "../../base/fingerprint.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { asText, contentText, decoded } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader, Store } from "../shared/transcript/reader.ts";
import { hermesDir } from "./folder.ts";
import { originOf } from "./prompt.ts";

const SUMMARY = /^\[CONTEXT (COMPACTION|SUMMARY)[^\]]*\]:?\s*/;

function readAssistant(builder: TurnBuilder, message: Payload): void {
  if (message.reasoning) builder.thinking(message.reasoning);
  const items = objectsOf(decoded(message.codex_message_items));
  const text = contentText(message.content) ||
    items.map((item) => contentText(item.content)).join("\n\n");
  const said = builder.text(text);
  const calls = objectsOf(decoded(message.tool_calls));
  for (const call of calls) {
    const { name, arguments: input } = objectOf(call.function ?? call);
    builder.tool({ id: call.id, name, input });
  }
  if (!said || calls.length) return;
  // Hermes stores the reply that a hook sent back, but not the hook's message.
  if (message.finish_reason === "verify_hook_continue") builder.redrive("");
  else builder.end(message.finish_reason === "length" ? "token-limit" : "completed");
}

function readMessage(builder: TurnBuilder, message: Payload): void {
  const text = contentText(message.content);
  builder.time = message.timestamp;
  if (SUMMARY.test(text)) builder.compaction(text.replace(SUMMARY, ""));
  else if (message.role === "assistant") readAssistant(builder, message);
  else if (message.role === "tool") {
    builder.result(message.tool_call_id, { result: text, failed: false });
  } else if (message.role === "user") {
    builder.prompt({ text, origin: originOf(text) });
    const sent = contentText(message.api_content);
    builder.context(sent.replace(text, ""));
  }
}

function open(builder: TurnBuilder): (row: Payload) => void {
  // A compaction marks rows as inactive, and may write the kept rows again as active.
  const retired = new Set<string>();
  const read = (message: Payload): void => {
    const { role, timestamp, content, tool_calls: calls, active, compacted } = message;
    const isRetired = active === 0 || active === false;
    // `/undo` also marks rows as inactive.
    if (isRetired && (compacted === 0 || compacted === false)) {
      return builder.rewind(builder.turns.count);
    }
    if (isRetired || retired.size) {
      const key = fingerprint(asText([role, timestamp, content, calls]));
      if (retired.has(key)) return;
      if (isRetired) retired.add(key);
    }
    readMessage(builder, message);
  };
  return (row) => {
    if ("role" in row) return read(row);
    builder.info.id = textOf(row.id) ?? textOf(row.session_id) ?? builder.info.id;
    builder.info.cwd = textOf(row.cwd);
    builder.info.subagent = row.source === "subagent";
    builder.each(row, "messages", read);
  };
}

const store: Store = {
  tables: ["sessions", "messages"],
  *sessions(query) {
    for (const header of query("SELECT * FROM sessions ORDER BY rowid DESC")) {
      yield { id: asText(header.id), subagent: header.source === "subagent", header };
    }
  },
  messages: (query, session, limit) =>
    query(
      `SELECT * FROM messages WHERE id IN
        (SELECT id FROM messages WHERE session_id = ? ORDER BY id DESC LIMIT ?) ORDER BY id`,
      session,
      limit,
    ),
  sessionName: (query, session) =>
    [...query("SELECT * FROM sessions WHERE id = ?", session)][0]?.title,
};

/** Reads Hermes's exports and its `state.db`. */
export const reader: HostReader = {
  claims: (row) =>
    Array.isArray(row.messages) && ("id" in row || "session_id" in row) &&
    ("source" in row || "role" in objectOf(row.messages[0])),
  open,
  manySessions: true,
  store,
  places(env) {
    const home = hermesDir(env);
    return [`${home}/state.db`, `${home}/profiles`];
  },
  files: /\/state\.db$/,
  resume: { command: "hermes --resume " },
};
