// Claude Code writes one row for each content block. Many of its `user` rows are not the user's.

import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { readHead, rowOf, rowsBackward } from "../../base/json_lines.ts";
import { causeOf } from "../shared/errors.ts";
import { contentText, inTag, NAME_BYTES } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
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
  builder: TurnBuilder;
  /** How many background tasks this turn started that have not finished. */
  running: number;
  /** The row that marks the latest compaction. */
  boundary?: Payload;
}

function countBackground(state: State, change: number): void {
  const { turn } = state.builder;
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

/** What the user typed in a message, without the context that an editor added. */
function typedIn(content: unknown): string {
  const texts = typeof content === "string"
    ? [content]
    : objectsOf(content).map(({ text }) => text);
  return texts.map((text) => typedText(textOf(text) ?? "")).filter(Boolean).join("\n");
}

function readPrompt({ builder }: State, row: Payload, text: string): void {
  const prompt = {
    text,
    id: row.promptId,
    rowId: row.uuid,
    origin: originOf(text, row),
    plan: row.permissionMode === "plan",
  };
  const command = typedCommand(text);
  const before = builder.turn;
  if (command !== null) builder.expect({ ...prompt, text: command });
  else if (!row.isMeta) builder.prompt(prompt);
  // A scheduled wake-up is a meta row after a closed turn.
  else if (before?.closed || (row.origin && before?.end === "completed")) builder.expect(prompt);
  // A notice with no id of its own continues the turn that started the background work.
  if (prompt.origin === "system" && builder.turn && builder.turn.id === before?.id) {
    builder.turn.background = before.background;
  }
}

/** What the user typed with Yes at a dialog. It follows the call's result in the same row. */
function approvalNote(row: Payload, text: string, results: Payload[]): string | undefined {
  const { source = "user" } = objectOf(row.permissionDecision);
  // Claude Code adds a text of its own after a tool search.
  const isToolSearch = results.some(({ content }) =>
    objectsOf(content).some(({ type }) => type === "tool_reference")
  );
  return String(source).startsWith("user") && !isToolSearch && !row.isMeta ? text : undefined;
}

function readSummary({ builder, boundary }: State, row: Payload, text: string): void {
  // "Summarize from here" takes the later turns off the screen. Other summaries leave them there.
  if (boundary && objectOf(row.summarizeMetadata).direction === "from") {
    followKept(builder, boundary);
  }
  builder.compaction(text.replace(/^[^]*?\bSummary:\s*/, ""));
}

function readUser(state: State, row: Payload): void {
  const { builder } = state;
  const { content } = objectOf(row.message);
  const results = objectsOf(content).filter((block) => block.type === "tool_result");
  const text = typedIn(content);
  const isInterrupt = text.startsWith("[Request interrupted by user");
  for (const block of results) {
    const result = contentText(block.content);
    const hasNote = text && !isInterrupt && block === results.at(-1);
    builder.result(block.tool_use_id, {
      result,
      failed: block.is_error === true,
      data: row.toolUseResult,
      note: hasNote ? approvalNote(row, text, results) : undefined,
    });
    if (BACKGROUND_RESULT.test(result)) countBackground(state, 1);
  }
  if (isInterrupt) return builder.close("interrupted");
  if (results.length) return;
  followBranch(builder, row);
  if (LOCAL_OUTPUT.test(text)) {
    // A local command can run while the agent is busy, and then starts no turn.
    if (builder.turns.last?.end === "open") builder.expect(null);
  } else if (row.isCompactSummary) readSummary(state, row, text);
  else if (row.isMeta && text.startsWith(FEEDBACK)) {
    builder.redrive(text.slice(FEEDBACK.length).trim());
  } else readPrompt(state, row, text);
  markRow(builder, row);
}

function readAssistant({ builder }: State, row: Payload): void {
  const message = objectOf(row.message);
  if (row.isApiErrorMessage) {
    return builder.error({ message: contentText(message.content), cause: causeOf(row.error) });
  }
  if (message.model === "<synthetic>") return;
  const { content, stop_reason: reason } = message;
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  // Older versions give no stop reason. There, a message is final unless a tool call follows.
  let final = reason === "end_turn";
  for (const block of objectsOf(blocks)) {
    if (block.type === "text") {
      final = Boolean(builder.text(textOf(block.text) ?? "", message.id)) || final;
    } else if (block.type === "thinking") builder.thinking(block.thinking);
    else if (block.type === "tool_use" || block.type === "server_tool_use") {
      builder.tool({ id: block.id, name: block.name, input: block.input });
      final = false;
    }
  }
  if (final) markRow(builder, row);
  if (row.isAbortedMidStream) builder.end("interrupted");
  else if (reason === "max_tokens") builder.end("token-limit");
  else if (final && reason !== "tool_use") builder.end("completed");
}

function joined(texts: unknown): string {
  return [texts].flat().filter(textOf).join("\n");
}

function readAttachment(state: State, row: Payload): void {
  const { builder } = state;
  const attachment = objectOf(row.attachment);
  const atStop = attachment.hookEvent === "Stop";
  switch (attachment.type) {
    case "hook_additional_context":
      return atStop
        ? builder.redrive(joined(attachment.content))
        : builder.context(joined(attachment.content));
    case "hook_blocking_error":
      if (atStop) builder.redrive(joined(objectOf(attachment.blockingError).blockingError));
      return;
    case "plan_mode_exit":
      if (builder.turn?.end === "open") builder.turn.plan = false;
      return;
    case "queued_command": {
      const text = typedIn(attachment.prompt);
      markParent(builder, row);
      if (originOf(text, attachment) === "user") return builder.steer(text);
      if (text.startsWith("<task-notification>")) countBackground(state, -1);
      return builder.system(text);
    }
  }
}

function readSystem(state: State, row: Payload): void {
  const { builder } = state;
  if (row.subtype === "compact_boundary") {
    state.boundary = row;
    builder.compaction("");
  } else if (row.subtype === "turn_duration") builder.close();
  else if (row.subtype === "local_command") followBranch(builder, row);
  markRow(builder, row);
}

function open(builder: TurnBuilder): (row: Payload) => void {
  const state: State = { builder, running: 0 };
  const { info } = builder;
  let sawMain = builder.options.partial && !info.subagent;
  const read = (row: Payload): void => {
    if (row.type === "last-prompt" && row.rewound) return followLeaf(builder, row);
    if (!CONVERSATION.has(row.type)) return;
    // Older versions put a subagent's rows among the main agent's; newer ones give it a file.
    if (row.isSidechain && sawMain) return;
    if (!row.isSidechain && info.subagent) builder.rewind(0);
    info.subagent = Boolean(row.isSidechain);
    sawMain = !info.subagent;
    info.id = textOf(row.sessionId) ?? info.id;
    info.cwd ??= textOf(row.cwd);
    builder.time = row.timestamp;
    if (row.type === "user") readUser(state, row);
    else if (row.type === "assistant") readAssistant(state, row);
    else if (row.type === "system") readSystem(state, row);
    else readAttachment(state, row);
  };
  if (!builder.options.partial && builder.options.rewoundTo === undefined) return read;
  // Every row is marked, so an unknown parent must lie before the part that was read.
  return (row) => {
    read(row);
    markRow(builder, row);
  };
}

/** The user's name for a session, or else Claude Code's. Older versions write it only once. */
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
