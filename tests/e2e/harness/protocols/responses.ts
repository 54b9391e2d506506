import type { Json, Message, Protocol } from "../types.ts";
import { textOf } from "./content.ts";

const USAGE = { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 };

/** OpenAI's Responses API. */
export const responses: Protocol = {
  path: /\/responses$/,
  isStreamed: () => true,
  messages: (
    body,
  ) => [{ role: "system", text: textOf(body.instructions) }, ...body.input.map(toMessage)],

  stream({ id, chunks, calls, cut }) {
    const phase = calls.length ? "commentary" : "final_answer";
    const message = { type: "message", role: "assistant", id: `msg_${id}`, phase, content: [] };
    const content = [{ type: "output_text", text: chunks.join("") }];
    const items = [
      ...chunks.length ? [{ ...message, content }] : [],
      ...calls.map((call) => ({
        type: "function_call",
        call_id: `call_${call.id}`,
        name: call.name,
        namespace: call.namespace,
        arguments: JSON.stringify(call.args),
      })),
    ];
    return {
      opening: [
        { type: "response.created", response: { id } },
        ...chunks.length ? [{ type: "response.output_item.added", item: message }] : [],
      ],
      chunks: chunks.map((delta) => ({
        type: "response.output_text.delta",
        item_id: message.id,
        delta,
      })),
      closing: [
        ...items.map((item) => ({ type: "response.output_item.done", item })),
        cut
          ? {
            type: "response.incomplete",
            response: { id, usage: USAGE, incomplete_details: { reason: "max_output_tokens" } },
          }
          : { type: "response.completed", response: { id, usage: USAGE } },
      ],
    };
  },
};

function toMessage({ role = "assistant", content, output }: Json): Message {
  if (output !== undefined) return { role: "tool", text: textOf(output) };
  return { role: role === "developer" ? "system" : role, text: textOf(content) };
}
