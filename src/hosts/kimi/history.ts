import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import { objectOf, type Payload } from "../../base/json.ts";
import { linesBackward, rowOf } from "../../base/json_lines.ts";
import { RECENT_PROMPTS } from "../adapter.ts";

const CLEARED = /"type": ?"context\.(apply_compaction|clear)"/;
const UNDO = /"type": ?"context\.undo"/;
const PROMPT = /"type": ?"turn\.prompt".*"kind": ?"user"/;
const MESSAGE = /"type": ?"context\.append_message"/;

/** Whether a compaction kept all of the user's prompts. It drops some when they are too long. */
function keptAllPrompts(row: Payload): boolean {
  return Number(row.keptUserMessageCount) > 0 && row.keptHeadUserMessageCount === undefined &&
    !row.droppedCount;
}

/**
 * Whether the directive has left the model's context.
 *
 * 2.1.0 stores it as a message before the prompt. There it survives an undo of that prompt, but no
 * compaction. 2.11.1 stores it inside the prompt, so it stays exactly as long as the prompt does.
 */
export function lostDirective(wire: string | null): boolean {
  let undone = 0;
  let kept = 0;
  let compacted = false;
  for (const line of linesBackward(wire)) {
    if (CLEARED.test(line)) {
      if (!keptAllPrompts(rowOf(line))) return true;
      compacted = true;
    } else if (UNDO.test(line)) undone += Number(rowOf(line).count) || 0;
    else if (PROMPT.test(line)) {
      if (undone > 0) undone--;
      else if (++kept >= RECENT_PROMPTS && !compacted) break;
    } else if (MESSAGE.test(line) && line.includes(DIRECTIVE_OPENING)) {
      const isInPrompt = objectOf(objectOf(rowOf(line).message).origin).kind === "user";
      return undone > 0 || (compacted && !isInPrompt);
    }
  }
  return compacted;
}
