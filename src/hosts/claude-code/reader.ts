// Claude Code writes one row for each content block, and many `user` rows that are not the user.

import { objectOf, objectsOf, textOf } from "../../base/json.ts";
import { readHead, rowOf, rowsBackward } from "../../base/json_lines.ts";
import { contentText, inTag, NAME_BYTES } from "../shared/transcript/fields.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { HostReader, Row } from "../shared/transcript/reader.ts";
import { BACKGROUND_RESULT, skim } from "./skim.ts";
import { claudeDir } from "./settings.ts";

const CONVERSATION = new Set<unknown>(["user", "assistant", "system", "attachment"]);
const HOUSEKEEPING = new Set<unknown>([
  "summary",
  "file-history-snapshot",
  "queue-operation",
  "permission-mode",
  "last-prompt",
]);
const TITLE_ROW = /"(custom|ai)-title"/;
const FEEDBACK = "Stop hook feedback:";
const LOCAL_OUTPUT = /^<(local-command-(stdout|stderr|caveat)|bash-(stdout|stderr))>/;

interface State {
  log: TurnLog;
  /** How many background tasks this turn began and has not heard back from. */
  running: number;
}

function countBackground(state: State, change: number): void {
  const { turn } = state.log;
  if (!turn) return;
  state.running = Math.max(0, (turn.background ? state.running : 0) + change);
  turn.background = state.running > 0;
}

/** A slash or shell command as it was typed. It is a prompt only if the agent answers it. */
function typedCommand(text: string): string | null {
  if (text.startsWith("<bash-input>")) return `!${inTag(text, "bash-input") ?? ""}`;
  if (!text.startsWith("<command-")) return null;
  return `${inTag(text, "command-name") ?? ""} ${inTag(text, "command-args") ?? ""}`.trim();
}

function readUser(state: State, row: Row): void {
  const { log } = state;
  const { content } = objectOf(row.message);
  const results = objectsOf(content).filter((block) => block.type === "tool_result");
  for (const block of results) {
    const result = contentText(block.content);
    log.result(block.tool_use_id, { result, failed: block.is_error === true });
    if (BACKGROUND_RESULT.test(result)) countBackground(state, 1);
  }
  const text = contentText(content);
  if (text.startsWith("[Request interrupted by user")) return log.close("interrupted");
  if (results.length) return;
  // A local command can run while the agent is busy, and then starts no turn.
  if (LOCAL_OUTPUT.test(text)) return log.turns.last?.end === "open" ? log.expect(null) : undefined;
  if (row.isCompactSummary) return log.compaction(text.replace(/^[^]*?\bSummary:\s*/, ""));
  if (text.startsWith(FEEDBACK) && row.isMeta) {
    return log.redrive(text.slice(FEEDBACK.length).trim());
  }
  const { kind = "human" } = objectOf(row.origin);
  const bySystem = kind !== "human" || text.startsWith("<task-notification>");
  const prompt = {
    text,
    id: row.promptId,
    rowId: row.uuid,
    origin: bySystem || row.isMeta ? "system" as const : "user" as const,
    plan: row.permissionMode === "plan",
  };
  const command = typedCommand(text);
  if (command !== null) log.expect({ ...prompt, text: command });
  else if (!row.isMeta) log.prompt(prompt);
  // A scheduled wake-up is a meta row after a closed turn.
  else if (log.turn?.closed) log.expect(prompt);
}

function readAssistant({ log }: State, row: Row): void {
  const message = objectOf(row.message);
  if (row.isApiErrorMessage) {
    log.end("error");
    return log.system(contentText(message.content));
  }
  if (message.model === "<synthetic>") return;
  const { content, stop_reason: reason } = message;
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  // Older versions give no reason: there a message is final unless a tool call follows.
  let final = reason === "end_turn";
  for (const block of objectsOf(blocks)) {
    if (block.type === "text") {
      final = Boolean(log.text(textOf(block.text) ?? "", message.id)) || final;
    } else if (block.type === "thinking") log.thinking(block.thinking);
    else if (block.type === "tool_use" || block.type === "server_tool_use") {
      log.tool({ id: block.id, name: block.name, input: block.input });
      final = false;
    }
  }
  if (row.isAbortedMidStream) log.end("interrupted");
  else if (reason === "max_tokens") log.end("token-limit");
  else if (final && reason !== "tool_use") log.end("completed");
}

function joined(texts: unknown): string {
  return [texts].flat().filter(textOf).join("\n");
}

function readAttachment(state: State, attachment: Row): void {
  const { log } = state;
  const atStop = attachment.hookEvent === "Stop";
  switch (attachment.type) {
    case "hook_additional_context":
      return atStop
        ? log.redrive(joined(attachment.content))
        : log.context(joined(attachment.content));
    case "hook_blocking_error":
      if (atStop) log.redrive(joined(objectOf(attachment.blockingError).blockingError));
      return;
    case "plan_mode_exit":
      if (log.turn?.end === "open") log.turn.plan = false;
      return;
    case "queued_command": {
      const text = contentText(attachment.prompt);
      if (!text.startsWith("<task-notification>")) return log.steer(text);
      countBackground(state, -1);
      return log.system(text);
    }
  }
}

function readSystem({ log }: State, row: Row): void {
  if (row.subtype === "compact_boundary") log.compaction("");
  else if (row.subtype === "turn_duration") log.close();
}

function open(log: TurnLog): (row: Row) => void {
  const state: State = { log, running: 0 };
  const { info } = log;
  let sawMain = log.options.partial && !info.subagent;
  return (row) => {
    if (!CONVERSATION.has(row.type)) return;
    // Older versions put a subagent's rows among the main agent's; newer ones give it a file.
    if (row.isSidechain && sawMain) return;
    if (!row.isSidechain && info.subagent) log.rewind(0);
    info.subagent = Boolean(row.isSidechain);
    sawMain = !info.subagent;
    info.id = textOf(row.sessionId) ?? info.id;
    info.cwd ??= textOf(row.cwd);
    log.time = row.timestamp;
    if (row.type === "user") readUser(state, row);
    else if (row.type === "assistant") readAssistant(state, row);
    else if (row.type === "system") readSystem(state, row);
    else readAttachment(state, objectOf(row.attachment));
  };
}

/** The user's name for a session, else Claude Code's. Older versions write one only once. */
function sessionName(path: string): unknown {
  let rows = [...rowsBackward(path, TITLE_ROW, NAME_BYTES)];
  if (!rows.length) {
    const lines = readHead(path, NAME_BYTES).split("\n");
    rows = lines.filter((line) => TITLE_ROW.test(line)).map(rowOf).reverse();
  }
  return rows.find((row) => row.type === "custom-title")?.customTitle ||
    rows.find((row) => row.type === "ai-title")?.aiTitle;
}

/** Reads Claude Code's session files. */
export const reader: HostReader = {
  claims(row) {
    const message = objectOf(row.message);
    if ("parts" in message || "provenance" in row || "systemPayload" in row) return false;
    return HOUSEKEEPING.has(row.type) ||
      (CONVERSATION.has(row.type) && ("isSidechain" in row || "content" in message));
  },
  open,
  skim,
  sessionName,
  places: (env) => [`${claudeDir(env)}/projects`],
  files: /^(?!.*\/subagents\/).*\.jsonl$/,
};
