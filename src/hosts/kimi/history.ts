import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import { linesBackward, rowOf } from "../../base/json_lines.ts";
import { RECENT_PROMPTS } from "../adapter.ts";

const CLEARED = /"type": ?"context\.(apply_compaction|clear)"/;
const UNDO = /"type": ?"context\.undo"/;
const PROMPT = /"type": ?"turn\.prompt".*"kind": ?"user"/;
const MESSAGE = /"type": ?"context\.append_message"/;

/**
 * Whether the directive has left the context. It stands before the prompt that brought it, so it
 * outlasts the undoing of that prompt, but not of an earlier one.
 */
export function lostDirective(wire: string | null): boolean {
  let undone = 0;
  let kept = 0;
  for (const line of linesBackward(wire)) {
    if (CLEARED.test(line)) return true;
    if (UNDO.test(line)) undone += Number(rowOf(line).count) || 0;
    else if (PROMPT.test(line)) {
      if (undone > 0) undone--;
      else if (++kept === RECENT_PROMPTS) break;
    } else if (MESSAGE.test(line) && line.includes(DIRECTIVE_OPENING)) {
      return undone > 0;
    }
  }
  return false;
}
