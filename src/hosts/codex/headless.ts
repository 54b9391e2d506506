import { objectOf, textOf } from "../../base/json.ts";
import { endingOf, type HeadlessReader } from "../shared/transcript/headless.ts";

/** The items that are neither messages nor tool calls. */
const ASIDES = new Set<unknown>(["reasoning", "error", "todo_list", undefined]);

/** Reads the output of `codex exec --json`. */
export const headless: HeadlessReader = {
  call: "codex exec --json",
  read(events) {
    const turn = events.slice(events.findLastIndex(({ type }) => type === "turn.started") + 1);
    let replies: string[] = [];
    /** Messages between tool calls. The last one is used if there is no final reply. */
    const narration: string[] = [];
    for (const { type, error, item } of turn) {
      if (type === "turn.failed") return { error: textOf(objectOf(error).message) ?? "unknown" };
      if (type !== "item.completed") continue;
      const { type: kind, text, phase } = objectOf(item);
      if (kind === "agent_message") {
        if (textOf(text)) (phase === "commentary" ? narration : replies).push(text as string);
      } else if (!ASIDES.has(kind)) {
        narration.push(...replies);
        replies = [];
      }
    }
    const closed = turn.some(({ type }) => type === "turn.completed");
    if (replies.length === 0) replies = narration.splice(-1);
    return endingOf(replies, { closed, beforeTool: narration });
  },
};
