// Copilot CLI keeps one event log, with its subagents' events among the main agent's.

import { objectOf, objectsOf, parseJson, type Payload, textOf } from "../../base/json.ts";
import { parentOf, tryReadText } from "../../base/files.ts";
import { causeOf } from "../shared/errors.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
import { copilotDir } from "./folder.ts";

interface State {
  builder: TurnBuilder;
  /** The reason of a blocked stop, which comes back as a user message. */
  reason: string | null;
  /** Whether the token limit ended the model call whose message comes next. */
  isCutOff: boolean;
}

function readHook(state: State, data: Payload): void {
  const output = objectOf(data.output);
  const context = textOf(output.additionalContext);
  if (context) state.builder.context(context);
  if (!/^(agentStop|Stop)$/.test(textOf(data.hookType) ?? "")) return;
  state.reason = output.decision === "block" ? textOf(output.reason) : null;
  if (!state.reason) state.builder.close();
}

function readUser(state: State, row: Payload, data: Payload): void {
  const { builder, reason } = state;
  const text = textOf(data.content) ?? "";
  const source = textOf(data.source) ?? "user";
  // A skill's text reaches the model as a user's message, and is never drawn.
  if (source.startsWith("skill") || text.startsWith("<skill-context")) return;
  const isRunning = builder.turn?.end === "open";
  const id = data.messageId ?? row.id;
  if (text.trim() === reason?.trim()) builder.redrive(text);
  else if (source !== "user" && isRunning) builder.system(text);
  else if (data.delivery === "steering" && isRunning) builder.steer(text);
  else builder.prompt({ text, id, origin: source === "user" ? "user" : "system" });
  if (builder.turn && (source === "user" || !isRunning)) {
    builder.turn.plan = data.agentMode === "plan";
  }
  state.reason = null;
}

function readAssistant({ builder, isCutOff }: State, data: Payload): void {
  if (data.reasoningText) builder.thinking(data.reasoningText);
  builder.text(textOf(data.content) ?? "", data.messageId);
  const calls = objectsOf(data.toolRequests);
  for (const call of calls) {
    builder.tool({ id: call.toolCallId, name: call.name, input: call.arguments });
  }
  if (!calls.length && data.phase !== "commentary") {
    builder.end(isCutOff ? "token-limit" : "completed");
  }
}

function resultOf(data: Payload): string {
  const { content, detailedContent } = objectOf(data.result);
  // Only the detailed form of an answer says which part is for which question.
  const answer = textOf(content)?.startsWith("User responded:") ? detailedContent : null;
  return textOf(answer ?? content ?? objectOf(data.error).message) ?? "";
}

function open(builder: TurnBuilder): (row: Payload) => void {
  const state: State = { builder, reason: null, isCutOff: false };
  return (row) => {
    const data = objectOf(row.data);
    if (row.agentId || data.parentToolCallId) return;
    builder.time = row.timestamp;
    switch (row.type) {
      case "session.start":
        builder.info.id = textOf(data.sessionId) ?? builder.info.id;
        builder.info.cwd = textOf(objectOf(data.context).cwd);
        return;
      case "hook.end":
        return readHook(state, data);
      case "user.message":
        return readUser(state, row, data);
      case "assistant.message":
        return readAssistant(state, data);
      case "tool.execution_complete":
        return builder.result(data.toolCallId, {
          result: resultOf(data),
          failed: data.success === false,
        });
      case "system.notification": {
        const text = textOf(data.content) ?? "";
        // Background work that finishes between turns wakes the agent.
        return builder.turn?.closed
          ? builder.expect({ text, id: row.id, origin: "system" })
          : builder.system(text);
      }
      case "session.compaction_complete":
        return data.success === false
          ? undefined
          : builder.compaction(textOf(data.summaryContent) ?? "");
      case "session.usage_record":
        state.isCutOff = objectOf(data.usage).finishReason === "length";
        return;
      case "session.error": {
        const message = textOf(data.message) ?? "";
        const cause = causeOf(data.statusCode, data.errorType);
        return builder.turn?.end === "open"
          ? builder.error({ message, cause })
          : builder.system(message);
      }
      case "abort":
        return builder.turn?.end === "open" ? builder.close("interrupted") : undefined;
    }
  };
}

/** One value of a flat YAML file, which is not worth loading a parser for. */
function sessionName(path: string): unknown {
  const workspace = tryReadText(`${parentOf(path)}/workspace.yaml`) ?? "";
  const [, written = ""] = /^name:(.*(?:[\r\n]+ .*)*)/m.exec(workspace) ?? [];
  const value = written.replace(/\s+/g, " ").trim();
  if (value.startsWith('"')) return parseJson(value) ?? value.slice(1, -1);
  if (value.startsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  return value.replace(/^(null$|[|>]\S*)/, "");
}

/** Reads Copilot CLI's `events.jsonl`. */
export const reader: HostReader = {
  newestTested: "1.0.102",
  claims: (row) =>
    "data" in row && /^(session\.start|(user|assistant)\.message)$/.test(textOf(row.type) ?? ""),
  open,
  sessionName,
  places: (env) => [`${copilotDir(env)}/session-state`],
  files: /\/events\.jsonl$/,
  resume: {
    command: "copilot --resume=",
    profile: { variable: "COPILOT_HOME", inPath: /^(.+)[\\/]session-state[\\/]/ },
  },
};
