// Reads Kimi Code's wire log. 2.1.0 writes each message twice; only the loop events are read,
// because they are written first.

import type { TurnEnd } from "../../transcript/model.ts";
import { tryReadText } from "../../base/files.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { causeOf } from "../shared/errors.ts";
import { contentText, decoded } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";
import { kimiDir } from "./folder.ts";

/** How a turn ends, by a step's `finishReason` or a turn's `reason`. */
const ENDS = new Map<unknown, TurnEnd>([
  ["tool_use", "open"],
  ["max_tokens", "token-limit"],
  ["interrupted", "interrupted"],
  ["cancelled", "interrupted"],
  ["error", "error"],
  ["failed", "error"],
]);
const PLACE = /^(.*[\\/](session_[^\\/]+))[\\/]agents[\\/]([^\\/]+)[\\/]wire\.jsonl$/;

/** A plan is in the call's `display`. A plan under review is also written before its call. */
function readCall(
  builder: TurnBuilder,
  { toolCallId: id, name, toolName, args, display }: Payload,
): void {
  const { plan } = objectOf(display);
  const last = builder.turn?.steps.at(-1);
  if (plan && last?.kind === "tool" && last.asked && last.result === null) return;
  builder.tool({ id, name: name ?? toolName, input: plan ? { plan } : args });
}

function readLoop(builder: TurnBuilder, event: Payload): void {
  const part = objectOf(event.part);
  const result = objectOf(event.result);
  switch (event.type) {
    case "step.begin":
      return builder.end("open");
    case "content.part":
      if (part.type === "think") builder.thinking(part.think);
      else builder.text(textOf(part.text) ?? "", event.stepUuid);
      return;
    case "tool.call":
      return readCall(builder, event);
    case "tool.result": {
      const outcome = { result: contentText(result.output), failed: result.isError === true };
      return builder.result(event.toolCallId, outcome);
    }
    case "step.end":
      return builder.end(ENDS.get(event.finishReason) ?? "completed");
  }
}

function readMessage(builder: TurnBuilder, message: Payload): void {
  const { kind, name } = objectOf(message.origin);
  const text = contentText(message.content);
  if (kind === "hook_result" || kind === "injection") builder.context(text);
  else if (name === "stop_hook") builder.redrive(text);
}

/** On 2.11.1, a prompt hook's output is a part of the prompt, in front of the user's words. */
function isHookOutput(part: Payload): boolean {
  return part.meta !== undefined && /^<hook_result\b/.test(textOf(part.text) ?? "");
}

/** The user's own words in a prompt. What hooks added to it is recorded as context. */
function userWords(builder: TurnBuilder, input: unknown): string {
  if (typeof input === "string") return input;
  const parts = objectsOf(input);
  builder.context(contentText(parts.filter(isHookOutput)));
  return contentText(parts.filter((part) => !isHookOutput(part)));
}

function open(builder: TurnBuilder): (row: Payload) => void {
  let planning = false;
  return (row) => {
    builder.time = row.time;
    builder.info.subagent ||= (textOf(row.agentId) ?? "main") !== "main";
    switch (row.type) {
      case "profile.bind":
        builder.info.cwd ??= textOf(objectOf(row.environmentDisclosure).cwd);
        return;
      case "turn.prompt": {
        const { kind = "user", name } = objectOf(row.origin);
        builder.info.subagent ||= name === "subagent";
        // On 2.11.1, a stop hook that sends the agent back starts a turn of the host's own.
        if (name === "stop_hook") return builder.redrive(contentText(row.input));
        const origin = kind === "user" ? "user" : "system";
        return builder.prompt({
          text: userWords(builder, row.input),
          id: row.promptId,
          origin,
          plan: planning,
        });
      }
      case "turn.steer":
        return builder.steer(userWords(builder, row.input));
      case "context.append_message":
        return readMessage(builder, objectOf(row.message));
      case "context.append_loop_event":
        return readLoop(builder, objectOf(row.event));
      case "interaction.request": {
        const request = objectOf(row.request);
        return objectOf(request.display).plan ? readCall(builder, request) : undefined;
      }
      case "turn.cancel":
        return builder.turn?.end === "open" ? builder.end("interrupted") : undefined;
      case "turn.ended": {
        const { message, name, code, details } = objectOf(row.error);
        const cause = causeOf(name, code, objectOf(details).statusCode);
        if (row.reason === "failed") builder.error({ message: textOf(message) ?? "", cause });
        return builder.close(ENDS.get(row.reason));
      }
      case "context.apply_compaction":
        return builder.compaction(textOf(row.summary) ?? "");
      case "context.undo":
        return builder.rewind(
          builder.turns.count - (typeof row.count === "number" ? row.count : 0),
        );
      case "plan_mode.enter":
      case "plan_mode.exit":
      case "plan_mode.cancel":
        planning = row.type === "plan_mode.enter";
        if (builder.turn?.end === "open") builder.turn.plan = planning;
    }
  };
}

/** The session's `state.json`. */
function stateOf(wire: string): Payload {
  const folder = PLACE.exec(wire)?.[1];
  return objectOf(folder && decoded(tryReadText(`${folder}/state.json`)));
}

/** Reads Kimi Code's `wire.jsonl`. */
export const reader: HostReader = {
  newestTested: "2.11.1",
  claims: (row) =>
    (row.type === "metadata" && "protocol_version" in row) || row.type === "turn.prompt" ||
    row.type === "context.append_loop_event",
  open,
  rewinds: true,
  places: (env) => [`${kimiDir(env)}/sessions`],
  files: /\/agents\/main\/wire\.jsonl$/,
  describe(path) {
    const [, , id, agent] = PLACE.exec(path) ?? [];
    return id ? { id, cwd: textOf(stateOf(path).cwd), subagent: agent !== "main" } : {};
  },
  sessionName(path) {
    const { title } = stateOf(path);
    return title === "New Session" ? null : title;
  },
  resume: {
    command: "kimi --session ",
    profile: { variable: "KIMI_CODE_HOME", inPath: /^(.+)[\\/]sessions[\\/]/ },
  },
};
