import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import { rowsBackward } from "../../base/json_lines.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { RECENT_PROMPTS } from "../adapter.ts";

const RELEVANT_ROW = new RegExp(
  `"type": ?"(user\\.message|assistant\\.turn_start|abort|session\\.\\w+)"|${DIRECTIVE_OPENING}`,
);

/** A rewind deletes its rows and leaves only this field. So does cancelling before any text. */
function isRewind({ promptCacheBreakState }: Payload): boolean {
  return objectsOf(promptCacheBreakState)
    .some(({ pendingRewriteSources }) => [pendingRewriteSources].flat().includes("rewind"));
}

/**
 * Whether the directive has left the context. A compaction drops it. A start hook's context is not
 * saved in the history, so it is also lost by a rewind, or if the first turn fails or is cancelled.
 */
export function lostDirective(path: string | null): boolean {
  let prompts = 0;
  let rewound = false;
  let cutShort = false;
  /** Whether the earliest turn seen was cut short. A start row may precede or follow a prompt. */
  let earliestCutShort = false;
  for (const row of rowsBackward(path, RELEVANT_ROW)) {
    if (row.agentId) continue;
    const data = objectOf(row.data);
    if (textOf(objectOf(data.output).additionalContext)?.includes(DIRECTIVE_OPENING)) {
      return (rewound || earliestCutShort) && /sessionStart/i.test(String(data.hookType));
    }
    if (row.type === "session.compaction_complete" && data.success !== false) return true;
    rewound ||= isRewind(data);
    cutShort ||= row.type === "session.error" || row.type === "abort";
    if (cutShort || row.type === "assistant.turn_start") earliestCutShort = cutShort;
    if (row.type === "user.message") [prompts, cutShort] = [prompts + 1, false];
    // After a resume, the start hook has added the directive again.
    if (!rewound && (row.type === "session.resume" || prompts > RECENT_PROMPTS)) break;
  }
  return rewound;
}

/** Whether the token limit ended the last reply. The stop's payload still says `end_turn`. */
export function wasCutOff(path: string | null): boolean {
  for (const row of rowsBackward(path, /"type": ?"(session\.usage_record|user\.message)"/)) {
    if (!row.agentId) return objectOf(objectOf(row.data).usage).finishReason === "length";
  }
  return false;
}
