// Claude Code writes one row for each content block, and many `user` rows that are not the user.

import { objectOf, objectsOf, textOf } from "../../base/json.ts";
import { readHead, rowOf, rowsBackward } from "../../base/json_lines.ts";
import { causeOf } from "../shared/errors.ts";
import { contentText, inTag, NAME_BYTES } from "../shared/transcript/fields.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { HostReader, Row } from "../shared/transcript/reader.ts";
import { headless } from "./headless.ts";
import { findMoved, folderAfter } from "./moved.ts";
import { originOf, typedText } from "./prompt.ts";
import { followBranch, followKept, followLeaf, markParent, markRow } from "./rewinds.ts";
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
  /** The row that marks the latest compaction. */
  boundary?: Row;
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

/** What was typed in a message, whose blocks may each be an editor's context. */
function typedIn(content: unknown): string {
  const texts = typeof content === "string"
    ? [content]
    : objectsOf(content).map(({ text }) => text);
  return texts.map((text) => typedText(textOf(text) ?? "")).filter(Boolean).join("\n");
}

function readPrompt({ log }: State, row: Row, text: string): void {
  const prompt = {
    text,
    id: row.promptId,
    rowId: row.uuid,
    origin: originOf(text, row),
    plan: row.permissionMode === "plan",
  };
  const command = typedCommand(text);
  const before = log.turn;
  if (command !== null) log.expect({ ...prompt, text: command });
  else if (!row.isMeta) log.prompt(prompt);
  // A scheduled wake-up is a meta row after a closed turn.
  else if (before?.closed || (row.origin && before?.end === "completed")) log.expect(prompt);
  // To the hooks, a notice without an id of its own goes on with the turn that began the work.
  if (prompt.origin === "system" && log.turn && log.turn.id === before?.id) {
    log.turn.background = before.background;
  }
}

/** What the user typed with Yes at a dialog. It follows the call's result in the same row. */
function approvalNote(row: Row, text: string, results: Row[]): string | undefined {
  const { source = "user" } = objectOf(row.permissionDecision);
  // Claude Code adds a text of its own after a tool search.
  const isToolSearch = results.some(({ content }) =>
    objectsOf(content).some(({ type }) => type === "tool_reference")
  );
  return String(source).startsWith("user") && !isToolSearch && !row.isMeta ? text : undefined;
}

function readSummary({ log, boundary }: State, row: Row, text: string): void {
  // "Summarize from here" takes the later turns off the screen. Other summaries leave them there.
  if (boundary && objectOf(row.summarizeMetadata).direction === "from") followKept(log, boundary);
  log.compaction(text.replace(/^[^]*?\bSummary:\s*/, ""));
}

function readUser(state: State, row: Row): void {
  const { log } = state;
  const { content } = objectOf(row.message);
  const results = objectsOf(content).filter((block) => block.type === "tool_result");
  const text = typedIn(content);
  const isInterrupt = text.startsWith("[Request interrupted by user");
  for (const block of results) {
    const result = contentText(block.content);
    const hasNote = text && !isInterrupt && block === results.at(-1);
    log.result(block.tool_use_id, {
      result,
      failed: block.is_error === true,
      data: row.toolUseResult,
      note: hasNote ? approvalNote(row, text, results) : undefined,
    });
    if (BACKGROUND_RESULT.test(result)) countBackground(state, 1);
  }
  if (isInterrupt) return log.close("interrupted");
  if (results.length) return;
  followBranch(log, row);
  if (LOCAL_OUTPUT.test(text)) {
    // A local command can run while the agent is busy, and then starts no turn.
    if (log.turns.last?.end === "open") log.expect(null);
  } else if (row.isCompactSummary) readSummary(state, row, text);
  else if (row.isMeta && text.startsWith(FEEDBACK)) log.redrive(text.slice(FEEDBACK.length).trim());
  else readPrompt(state, row, text);
  markRow(log, row);
}

function readAssistant({ log }: State, row: Row): void {
  const message = objectOf(row.message);
  if (row.isApiErrorMessage) {
    return log.error({ message: contentText(message.content), cause: causeOf(row.error) });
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
  if (final) markRow(log, row);
  if (row.isAbortedMidStream) log.end("interrupted");
  else if (reason === "max_tokens") log.end("token-limit");
  else if (final && reason !== "tool_use") log.end("completed");
}

function joined(texts: unknown): string {
  return [texts].flat().filter(textOf).join("\n");
}

function readAttachment(state: State, row: Row): void {
  const { log } = state;
  const attachment = objectOf(row.attachment);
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
      const text = typedIn(attachment.prompt);
      markParent(log, row);
      if (originOf(text, attachment) === "user") return log.steer(text);
      if (text.startsWith("<task-notification>")) countBackground(state, -1);
      return log.system(text);
    }
  }
}

function readSystem(state: State, row: Row): void {
  const { log } = state;
  if (row.subtype === "compact_boundary") {
    state.boundary = row;
    log.compaction("");
  } else if (row.subtype === "turn_duration") log.close();
  else if (row.subtype === "local_command") followBranch(log, row);
  markRow(log, row);
}

function open(log: TurnLog): (row: Row) => void {
  const state: State = { log, running: 0 };
  const { info } = log;
  let sawMain = log.options.partial && !info.subagent;
  const read = (row: Row): void => {
    if (row.type === "last-prompt" && row.rewound) return followLeaf(log, row);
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
    else readAttachment(state, row);
  };
  if (!log.options.partial && log.options.rewoundTo === undefined) return read;
  // With every row of a window marked, a parent that is unknown lies before the window.
  return (row) => {
    read(row);
    markRow(log, row);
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
  newestTested: "2.1.358",
  claims(row) {
    const message = objectOf(row.message);
    if ("parts" in message || "provenance" in row || "systemPayload" in row) return false;
    return HOUSEKEEPING.has(row.type) ||
      (CONVERSATION.has(row.type) && ("isSidechain" in row || "content" in message));
  },
  open,
  skim,
  rewinds: true,
  sessionName,
  places: (env) => [`${claudeDir(env)}/projects`],
  files: /^(?!.*\/subagents\/).*\.jsonl$/,
  resume: {
    command: "claude --resume ",
    profile: { variable: "CLAUDE_CONFIG_DIR", inPath: /^(.+)[\\/]projects[\\/]/ },
    folderAfter,
  },
  findMoved,
  headless,
};
