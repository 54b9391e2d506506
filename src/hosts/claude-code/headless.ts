import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { endingOf, type HeadlessReader, type RunOutcome } from "../shared/transcript/headless.ts";

/** Adds an event's blocks to the messages since the last tool call. Each block is one event. */
function addBlocks(messages: Map<unknown, string>, event: Payload, beforeTool: string[]): void {
  const { id = event, content } = objectOf(event.message);
  for (const block of objectsOf(content)) {
    const text = textOf(block.text);
    if (block.type === "tool_use") {
      beforeTool.push(...messages.values());
      messages.clear();
    } else if (text) messages.set(id, messages.has(id) ? `${messages.get(id)}\n\n${text}` : text);
  }
}

function outcomeOf(event: Payload, replies: string[], beforeTool: string[]): RunOutcome {
  const run = { closed: true, beforeTool };
  const result = textOf(event.result);
  const subtype = textOf(event.subtype);
  if (event.is_error || subtype?.startsWith("error")) {
    return { error: result ?? textOf([event.errors].flat()[0]) ?? subtype ?? "unknown" };
  }
  if (result && !replies.at(-1)?.endsWith(result)) return endingOf([...replies, result], run);
  const isStructured = replies.length === 0 && event.structured_output !== undefined;
  return endingOf(isStructured ? [JSON.stringify(event.structured_output)] : replies, run);
}

/** Reads the `json` and `stream-json` output of `claude -p`. */
export const headless: HeadlessReader = {
  call: "claude -p --output-format json",
  read(events) {
    const messages = new Map<unknown, string>();
    const beforeTool: string[] = [];
    let outcome: RunOutcome = null;
    for (const event of events) {
      // A subagent's events name the call that started it.
      if (event.type === "assistant" && !event.parent_tool_use_id) {
        addBlocks(messages, event, beforeTool);
      }
      if (event.type !== "result") continue;
      outcome = outcomeOf(event, [...messages.values()], beforeTool.splice(0));
      messages.clear();
    }
    return messages.size > 0
      ? endingOf([...messages.values()], { closed: false, beforeTool })
      : outcome;
  },
};
