// The message parts of the Gemini API, which Gemini CLI and Qwen Code both store.

import { objectOf, objectsOf } from "../../../base/json.ts";
import { asText, contentText } from "./fields.ts";

/** What a message says, without its reasoning. */
export function spokenText(content: unknown): string {
  if (typeof content === "string") return content;
  return contentText(objectsOf(content).filter((part) => !part.thought), "");
}

/** What the `functionResponse` parts of a message hold. */
export function functionResult(parts: unknown): string {
  return objectsOf(parts).map((part) => {
    const response = objectOf(objectOf(part.functionResponse).response);
    return asText(response.output ?? response.error ?? part.text);
  }).join("\n");
}
