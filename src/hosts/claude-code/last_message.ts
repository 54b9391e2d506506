// What a Stop payload leaves out, from the last few rows of the transcript. Every stop runs this,
// so it reads backward and ends at the first row that is not part of the closing message.

import { rowsBackward } from "../../base/json_lines.ts";
import { objectOf, objectsOf, textOf } from "../../base/json.ts";

/** The closing message of a turn. */
interface LastMessage {
  /** All of it, where the payload has only its last block. */
  text: string;
  /** Whether a tool ran since the last stop. */
  usedTool: boolean;
  /** Whether it ends at the token limit. */
  isCutOff: boolean;
}

/** Completes the payload's block. The file may lag or be missing; then the block stands alone. */
export function lastMessage(path: string | null, block: string): LastMessage {
  let text = "";
  let usedTool = false;
  let endsAtLimit: boolean | undefined;
  for (const row of rowsBackward(path, /"(assistant|user|stop_hook_summary)"/)) {
    if (row.isSidechain) continue;
    const message = objectOf(row.message);
    const blocks = objectsOf(message.content);
    if (row.type === "assistant") {
      // A message cut by the token limit goes on, after a hidden prompt, in mid-sentence.
      const atLimit = message.stop_reason === "max_tokens";
      const gap = atLimit ? "" : "\n\n";
      text = blocks.flatMap((part) => textOf(part.text)?.concat(gap) ?? []).join("") + text;
      endsAtLimit ??= atLimit;
    } else if (row.subtype === "stop_hook_summary" || (row.type === "user" && !row.isMeta)) {
      usedTool = blocks.some(({ type }) => type === "tool_result");
      break;
    }
  }
  if (text.trimEnd().endsWith(block)) {
    return { text: text.trim(), usedTool, isCutOff: endsAtLimit === true };
  }
  // The block is then the second half, which has not reached the file yet.
  return { text: endsAtLimit ? text.trimStart() + block : block, usedTool, isCutOff: false };
}
