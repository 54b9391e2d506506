// Codex stores each message twice: as an event for the screen, and as an item for the model. The
// events are the cleaner stream; tools and injected context are only among the items.

import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import { tryStat } from "../../base/files.ts";
import { objectOf, type Payload, textOf } from "../../base/json.ts";
import { contentText, inTag } from "../shared/transcript/fields.ts";
import type { Prompt, TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
import { errorIn } from "./errors.ts";
import { codexDir } from "./folder.ts";
import { headless } from "./headless.ts";
import { threadName } from "./names.ts";

const TYPES = new Set<unknown>(["session_meta", "response_item", "event_msg", "turn_context"]);
const EARLY_HEADER_KEYS = /^(id|timestamp|instructions|git|cwd|originator|cli_version|model)$/;
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;
const FAILED = /^(?:Process exited with code|Exit code:) [1-9]/m;
/** A command's exit code is within this many characters of the start of its output. */
const STATUS_CHARS = 200;

interface State {
  builder: TurnBuilder;
  /** The task that has started and has had no prompt yet. */
  task: Omit<Prompt, "text"> | null;
  /** Whether a task is running, so that a second prompt only steers it. */
  inTask: boolean;
  sawEvents: boolean;
}

/** A prompt without the open files and selections that an editor or the desktop app put first. */
function typedText(text: string): string {
  const heading = /^\s*[#<]/.test(text) ? REQUEST_HEADING.exec(text) : null;
  return heading ? text.slice(heading.index + heading[0].length).trim() : text;
}

function userSaid(state: State, message: string): void {
  const { builder, task } = state;
  const text = typedText(message);
  state.sawEvents = true;
  state.task = null;
  if (state.inTask && !task) builder.steer(text);
  else builder.prompt({ ...task, text });
}

function agentSaid(state: State, text: string, { id, phase }: Payload): void {
  state.task = null;
  state.builder.text(text, id);
  state.builder.end(phase === "commentary" ? "open" : "completed");
}

function readCompleted(state: State, item: Payload): void {
  if (item.type === "UserMessage") userSaid(state, contentText(item.content));
  else if (item.type === "HookPrompt") state.builder.redrive(contentText(item.fragments));
  else if (item.type === "AgentMessage" || item.type === "Plan") {
    state.sawEvents = true;
    agentSaid(state, contentText(item.content ?? item.text, ""), item);
  }
}

function readEvent(state: State, event: Payload): void {
  const { builder } = state;
  switch (event.type) {
    case "task_started":
    case "turn_started":
      state.task = { id: event.turn_id, plan: event.collaboration_mode_kind === "plan" };
      state.inTask = true;
      // `/compact` is a task but not a turn, because it has no prompt and no reply.
      return builder.expect({ ...state.task, text: "", origin: "system" });
    case "item_completed":
      return readCompleted(state, objectOf(event.item));
    case "user_message":
      return userSaid(state, textOf(event.message) ?? "");
    case "agent_message":
      state.sawEvents = true;
      return agentSaid(state, textOf(event.message) ?? "", event);
    case "error":
      return builder.error(errorIn(event));
    case "thread_rolled_back":
      return builder.rewind(
        builder.turns.count - (typeof event.num_turns === "number" ? event.num_turns : 0),
      );
    case "task_complete":
    case "turn_complete":
    case "turn_aborted":
      builder.close(
        event.type === "turn_aborted" ? "interrupted" : event.error ? "error" : undefined,
      );
      if (event.error && builder.turn?.end === "error") builder.turn.error = errorIn(event.error);
      state.task = null;
      state.inTask = false;
      return builder.expect(null);
  }
}

function readMessage(state: State, item: Payload): void {
  const { builder } = state;
  const text = contentText(item.content);
  if (item.role === "developer") return builder.context(text);
  if (item.role === "assistant") return state.sawEvents ? undefined : agentSaid(state, text, item);
  if (text.startsWith("<hook_prompt")) {
    return builder.redrive(text.replace(/<\/?hook_prompt[^<>]*>/g, ""));
  }
  if (/^(<[a-z_ ]+>|# AGENTS\.md)/.test(text)) {
    if (text.includes(DIRECTIVE_OPENING)) builder.context(text);
    builder.info.cwd ??= inTag(text, "cwd");
  } else if (!state.sawEvents) builder.expect({ ...state.task, text: typedText(text) });
}

function readItem(state: State, item: Payload): void {
  const { builder } = state;
  const type = textOf(item.type) ?? "";
  if (type === "message") readMessage(state, item);
  else if (type === "reasoning") builder.thinking(contentText(item.summary));
  else if (type.endsWith("_call")) {
    const input = item.arguments ?? item.input ?? item.action;
    builder.tool({ id: item.call_id, name: item.name ?? type.replace(/_call$/, ""), input });
  } else if (type.endsWith("_output")) {
    const result = contentText(item.output);
    builder.result(item.call_id, { result, failed: FAILED.test(result.slice(0, STATUS_CHARS)) });
  }
}

/** The first line of an early rollout, whose rows are bare items with no `payload` around them. */
function isEarlyHeader(row: Payload): boolean {
  return typeof row.id === "string" && "timestamp" in row && !("type" in row) &&
    Object.keys(row).every((key) => EARLY_HEADER_KEYS.test(key));
}

function readEarly(state: State, row: Payload): void {
  const { builder } = state;
  // Only the header has a time, so every turn gets the session's start time.
  builder.time = row.timestamp ?? builder.time;
  if (isEarlyHeader(row)) {
    builder.info.id = row.id as string;
    builder.info.cwd = textOf(row.cwd);
  } else if (row.type) {
    state.sawEvents = false;
    readItem(state, row);
  }
}

function open(builder: TurnBuilder): (row: Payload) => void {
  const partial = Boolean(builder.options.partial);
  const state: State = { builder, task: null, inTask: false, sawEvents: partial };
  // A subagent's file continues with a copy of its parent's history, including the header.
  let described = partial;
  let ownFrom = 0;
  return (row) => {
    const payload = objectOf(row.payload);
    if (typeof row.ordinal === "number" && row.ordinal < ownFrom) return;
    if (!("payload" in row)) return readEarly(state, row);
    builder.time = row.timestamp;
    if (row.type === "event_msg") readEvent(state, payload);
    else if (row.type === "response_item") readItem(state, payload);
    else if (row.type === "compacted") builder.compaction(textOf(payload.message) ?? "");
    else if (row.type === "session_meta" && !described) {
      described = true;
      builder.info.id = textOf(payload.id) ?? textOf(payload.session_id) ?? builder.info.id;
      builder.info.cwd = textOf(payload.cwd);
      builder.info.subagent = payload.thread_source === "subagent" ||
        "subagent" in objectOf(payload.source);
      const { subagent_history_start_ordinal: start } = payload;
      if (typeof start === "number") ownFrom = start;
    }
  };
}

/** Codex compresses an old rollout, and moves one that is archived. */
function findMoved(path: string): string | null {
  const archived = path.replace(/^(.+[\\/])sessions[\\/].+[\\/]/, "$1archived_sessions/");
  return [`${path}.zst`, archived, `${archived}.zst`].find((place) => tryStat(place)) ?? null;
}

/** Reads Codex's rollout files, with the old events or the new. */
export const reader: HostReader = {
  newestTested: "0.177.4",
  claims: (row) =>
    (TYPES.has(row.type) && "payload" in row) || isEarlyHeader(row) ||
    row.record_type === "state",
  open,
  rewinds: true,
  sessionName: threadName,
  places(env) {
    const home = codexDir(env);
    return [`${home}/sessions`, `${home}/archived_sessions`];
  },
  files: /\.jsonl(\.zst)?$/,
  resume: {
    command: "codex resume ",
    profile: { variable: "CODEX_HOME", inPath: /^(.+)[\\/](archived_)?sessions[\\/]/ },
  },
  findMoved,
  headless,
};
