import type { Answer, Json, Message, Protocol } from "../types.ts";
import { textOf } from "./content.ts";

const USAGE = { input_tokens: 1000, output_tokens: 50 };

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  path: /\/messages$/,
  isStreamed: (body) => body.stream,
  messages: (
    body,
  ) => [{ role: "system", text: textOf(body.system) }, ...body.messages.map(toMessage)],

  stream(answer) {
    const { chunks, calls } = answer;
    const { content, stop_reason, ...message } = whole(answer);
    const start = (index: number, content_block: Json) => ({
      type: "content_block_start",
      index,
      content_block,
    });
    const add = (index: number, delta: Json) => ({ type: "content_block_delta", index, delta });
    const stop = (index: number) => ({ type: "content_block_stop", index });
    const firstCall = content.length - calls.length;
    return {
      opening: [
        { type: "message_start", message: { ...message, content: [], stop_reason: null } },
        ...chunks.length ? [start(0, { type: "text", text: "" })] : [],
      ],
      chunks: chunks.map((text) => add(0, { type: "text_delta", text })),
      closing: [
        ...chunks.length ? [stop(0)] : [],
        ...calls.flatMap(({ args }, at) => [
          start(firstCall + at, { ...content[firstCall + at], input: {} }),
          add(firstCall + at, { type: "input_json_delta", partial_json: JSON.stringify(args) }),
          stop(firstCall + at),
        ]),
        { type: "message_delta", delta: { stop_reason }, usage: USAGE },
        { type: "message_stop" },
      ],
    };
  },
  whole,
};

function toMessage({ role, content }: Json): Message {
  return { role: content[0]?.type === "tool_result" ? "tool" : role, text: textOf(content) };
}

function whole({ id, chunks, calls }: Answer) {
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model: "mock-model",
    content: [
      ...chunks.length ? [{ type: "text", text: chunks.join("") }] : [],
      ...calls.map(({ id, name, args }) => ({
        type: "tool_use",
        id: `toolu_${id}`,
        name,
        input: args,
      })),
    ],
    stop_reason: calls.length ? "tool_use" : "end_turn",
    usage: USAGE,
  };
}
