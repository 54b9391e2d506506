import type { Answer, Json, Message, Protocol } from "../types.ts";
import { textOf } from "./content.ts";

const USAGE = { promptTokenCount: 1000, candidatesTokenCount: 50, totalTokenCount: 1050 };

/** Google's Gemini API. */
export const gemini: Protocol = {
  path: /:(streamG|g)enerateContent$/,
  isStreamed: (_body, url) => url.pathname.endsWith(":streamGenerateContent"),
  messages: (body) => [
    { role: "system", text: textOf(body.systemInstruction?.parts) },
    ...body.contents.map(toMessage),
  ],

  stream(answer) {
    // As from the real API, the last part arrives together with the reason for finishing.
    const parts = partsOf(answer);
    const early = parts.slice(0, -1).map((part) => ({
      candidates: [{ content: { role: "model", parts: [part] } }],
    }));
    return { opening: [], chunks: early, closing: [finished(parts.slice(-1), answer.cut)] };
  },
  whole: (answer) => finished(partsOf({ ...answer, chunks: [answer.chunks.join("")] })),
};

function toMessage({ role, parts }: Json): Message {
  const results = parts.map((part: Json) => part.functionResponse?.response).filter(Boolean);
  if (results.length) return { role: "tool", text: JSON.stringify(results) + textOf(parts) };
  return { role: role === "model" ? "assistant" : "user", text: textOf(parts) };
}

function partsOf({ chunks, calls }: Answer): Json[] {
  return [
    ...chunks.map((text) => ({ text })),
    ...calls.map(({ name, args }) => ({ functionCall: { name, args } })),
  ];
}

function finished(parts: Json[], cut = false): Json {
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: cut ? "MAX_TOKENS" : "STOP" }],
    usageMetadata: USAGE,
  };
}
