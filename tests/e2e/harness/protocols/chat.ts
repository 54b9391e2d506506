import type { Answer, Json, Protocol } from "../types.ts";
import { textOf } from "./content.ts";

const USAGE = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 };

/** OpenAI's Chat Completions API. */
export const chat: Protocol = {
  path: /\/chat\/completions$/,
  isStreamed: (body) => body.stream,
  messages: (body) =>
    body.messages.map(({ role, content }: Json) => ({
      role: role === "developer" ? "system" : role,
      text: textOf(content),
    })),

  stream(answer) {
    const chunk = (delta: Json, finish_reason: string | null = null) => ({
      ...envelope(answer, "chat.completion.chunk"),
      choices: [{ index: 0, delta, finish_reason }],
    });
    return {
      opening: [chunk({ role: "assistant", content: "" })],
      chunks: answer.chunks.map((content) => chunk({ content })),
      closing: [
        ...answer.calls.length ? [chunk({ tool_calls: toolCalls(answer) })] : [],
        { ...chunk({}, finishReason(answer)), usage: USAGE },
        "[DONE]",
      ],
    };
  },

  whole(answer) {
    const message = {
      role: "assistant",
      content: answer.chunks.join(""),
      tool_calls: toolCalls(answer),
    };
    const choices = [{ index: 0, message, finish_reason: finishReason(answer) }];
    return { ...envelope(answer, "chat.completion"), choices, usage: USAGE };
  },
};

function envelope({ id }: Answer, object: string) {
  return { id, object, created: Math.floor(Date.now() / 1000), model: "mock-model" };
}

function finishReason({ calls, cut }: Answer): string {
  if (cut) return "length";
  return calls.length ? "tool_calls" : "stop";
}

function toolCalls({ calls }: Answer): Json[] | undefined {
  if (!calls.length) return undefined;
  return calls.map(({ id, name, args }, index) => ({
    index,
    id: `call_${id}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
}
