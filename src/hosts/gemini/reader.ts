// Gemini CLI keeps a change log: a message is written again as its tools run, and a compression
// writes copies of the messages it keeps. Older versions keep one document of the same messages.

import type { HostError, TextStep } from "../../transcript/model.ts";
import { tryReadText } from "../../base/files.ts";
import { lastRow } from "../../base/json_lines.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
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
import { splitContext } from "./context.ts";
import { geminiDir } from "./folder.ts";
import { type Drafts, followEdit, withPlan } from "./plans.ts";

const ACKNOWLEDGEMENT = "Got it. Thanks for the additional context!";
/** The start of a message that tells the model about the project or the user's editor. */
const HOST_CONTEXT =
  /^(<session_context>|Here is (a summary of changes in )?the user's editor context)/;
/** How many of a turn's latest messages a later row can still change. */
const MAX_REVISABLE = 100;
const MAX_REASONS = 20;

interface State {
  builder: TurnBuilder;
  /** The agent's messages in this turn, by id, with the status of each one's tool calls. */
  said: Map<unknown, { step: TextStep | null; calls: Map<unknown, unknown> }>;
  drafts: Drafts;
  /** The rows being read are a compression's copies. */
  copying: boolean;
  /** A hook has blocked the stop, so the next user message is its reason. */
  blocked: boolean;
  /** This session's prompts record what was typed beside what a hook added. */
  showsTyped: boolean;
}

function readUser(state: State, message: Payload): void {
  const { builder } = state;
  if (objectsOf(message.content).some((part) => part.functionResponse)) return;
  const { typed, context } = splitContext(contentText(message.content));
  const shown = splitContext(contentText(message.displayContent)).typed;
  if (state.copying || HOST_CONTEXT.test(typed) || (!typed && context)) {
    return builder.context(context);
  }
  const summary = message.displayContent ? null : inTag(typed, "state_snapshot");
  if (summary !== null) {
    state.copying = true;
    return builder.compaction(summary.trim());
  }
  // In a headless run, the only sign of a hook's message is that nobody typed it.
  const untyped = context && state.showsTyped && !message.displayContent;
  if (builder.turn && (state.blocked || untyped)) builder.redrive(typed);
  else {
    state.said.clear();
    builder.prompt({ text: shown && typed.includes(shown) ? shown : typed, id: message.id });
  }
  builder.context(context);
  state.blocked = false;
  state.showsTyped ||= Boolean(context && message.displayContent);
}

/** Whether a message is a copy written by a compression. Its summary may look like a prompt. */
function isCopy(state: State, message: Payload): boolean {
  const { builder } = state;
  if (!Array.isArray(message.content) || message.model || message.tokens) return false;
  if (state.copying) return true;
  const acknowledges = contentText(message.content) === ACKNOWLEDGEMENT;
  if (!acknowledges && !builder.options.partial) return false;
  const summary = acknowledges && !builder.turn?.steps.length ? builder.turn?.prompt : undefined;
  if (!acknowledges) builder.rewind(undefined);
  else if (summary !== undefined) builder.turns.keep(builder.turns.count - 1);
  builder.compaction(summary ?? "");
  return state.copying = true;
}

function revise({ said }: State, message: Payload): void {
  const step = said.get(message.id)?.step;
  if (step) step.text = spokenText(message.content) || step.text;
}

function readAgent(state: State, message: Payload): void {
  const { builder, said } = state;
  const known = said.get(message.id);
  if (!known && isCopy(state, message)) return;
  state.copying = state.blocked = false;
  const thoughts = known ? [] : objectsOf(message.thoughts);
  for (const thought of thoughts) builder.thinking(thought.description);
  revise(state, message);
  const entry = known ?? { step: null, calls: new Map() };
  entry.step ??= builder.text(spokenText(message.content), message.id);
  if (message.id) said.set(message.id, entry);
  if (said.size > MAX_REVISABLE) said.delete(said.keys().next().value);
  const calls = objectsOf(message.toolCalls);
  for (const { id, name, args, status, result } of calls) {
    if (!entry.calls.has(id)) builder.tool({ id, name, input: withPlan(state.drafts, args) });
    const hasJustSucceeded = status === "success" && entry.calls.get(id) !== status;
    if (hasJustSucceeded) followEdit(state.drafts, name, args);
    entry.calls.set(id, status);
    const failed = status === "error" || status === "cancelled";
    if (result || failed) builder.result(id, { result: functionResult(result), failed });
  }
  if (!calls.length) builder.end("completed");
}

/** Gemini CLI stores an error as text, which quotes the API's status and reason codes. */
function errorIn(message: string): HostError {
  const status = /(?:"code\\?": ?|Status: )(\d{3})\b/.exec(message)?.[1];
  const reasons = message.match(/\b[A-Z]+(?:_[A-Z]+)+\b/g)?.slice(0, MAX_REASONS) ?? [];
  return { message, cause: causeOf(...reasons, Number(status)) };
}

function readNotice(state: State, message: Payload): void {
  const { builder } = state;
  const text = contentText(message.content);
  if (text.startsWith("Agent execution blocked")) state.blocked = true;
  else if (text.startsWith("Request cancelled")) {
    state.blocked = false;
    builder.close("interrupted");
  } else if (text.includes("truncated due to token limits")) builder.end("token-limit");
  else if (message.type === "error" && builder.turn?.end === "open") {
    return builder.error(errorIn(text));
  }
  // Gemini CLI follows a hook's block with a notice of a failure that did not happen.
  if (!state.blocked && !builder.turn?.error) builder.system(text);
}

function readMessage(state: State, message: Payload): void {
  const { builder } = state;
  const id = textOf(message.id);
  const repeated = id !== null && builder.turns.countAt(id) !== undefined;
  if (repeated && !state.said.has(id)) return;
  if (id && !repeated) builder.turns.mark(id);
  builder.time = message.timestamp;
  if (message.type === "user") readUser(state, message);
  else if (message.type === "gemini") readAgent(state, message);
  else if (/^(info|warning|error)$/.test(textOf(message.type) ?? "")) readNotice(state, message);
}

function open(builder: TurnBuilder): (row: Payload) => void {
  const state: State = {
    builder,
    said: new Map(),
    drafts: new Map(),
    copying: false,
    blocked: false,
    showsTyped: false,
  };
  const read = (message: Payload): void => readMessage(state, message);
  return (row) => {
    if ("type" in row) return read(row);
    builder.info.id = textOf(row.sessionId) ?? builder.info.id;
    builder.info.subagent ||= row.kind === "subagent";
    builder.each(row, "messages", read);
    builder.each(objectOf(row.$set), "messages", read);
    // Removals are ignored. They shorten the model's context, but those messages did happen.
    const patch = objectOf(row.$patch);
    for (const update of [patch, ...objectsOf(patch.updates)]) revise(state, update);
    if (row.$patch || objectOf(row.$set).messages) state.copying = false;
    if (typeof row.$rewindTo === "string") builder.rewind(builder.turns.countAt(row.$rewindTo));
  };
}

/** Reads Gemini CLI's chat files. */
export const reader: HostReader = {
  newestTested: "0.72.0",
  claims: (row) =>
    ("sessionId" in row && ("projectHash" in row || ("startTime" in row && !("type" in row)))) ||
    ((row.type === "gemini" || row.type === "user") && "content" in row && "id" in row),
  open,
  rewinds: true,
  sessionName(path) {
    const row = lastRow(path, /^\{("\$set": ?\{[^{]*|"sessionId".*)"summary":/, NAME_BYTES);
    return objectOf(row.$set ?? row).summary;
  },
  places: (env) => [`${geminiDir(env)}/tmp`],
  files: /\/chats\/[^/]+\.jsonl?$/,
  describe(path) {
    const project = /^(.*)[\\/]chats[\\/]/.exec(path)?.[1];
    return { cwd: project && tryReadText(`${project}/.project_root`)?.trim() || null };
  },
  resume: {
    command: "gemini --resume ",
    profile: { variable: "GEMINI_CLI_HOME", inPath: /^(.+)[\\/]\.gemini[\\/]tmp[\\/]/ },
  },
};
