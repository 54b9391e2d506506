// Tool calls, their results, reasoning and housekeeping are most of a session's bytes, and an audit
// needs none of their content. A line is passed over only if it is plainly one whole such row.

import type { Row } from "../shared/transcript/reader.ts";

/** How the result of a tool that goes on in the background opens. */
export const BACKGROUND_RESULT = new RegExp(
  "^(Async agent launched|Spawned successfully|Monitor started|Workflow launched in|" +
    "Command (running in background|was manually backgrounded|did not complete .{0,50}background))",
);

/** Some of an object's plain fields, which end at its first nested value. */
const FIELDS = String.raw`(?:"\w+":(?:"[^"]*"|[\w.]+),){0,16}?`;
const HEAD = new RegExp(
  String.raw`^\{${FIELDS}(?:"type":"(?!user"|assistant"|system"|attachment"|last-prompt")|` +
    String.raw`"attachment":\{"type":"(?!hook_add|hook_block|plan_mode_exit|queued_command)|` +
    String.raw`"isSidechain":false,${FIELDS}"message":\{${FIELDS}"content":\[\{` +
    String.raw`(?:"tool_use_id":"[^"]*",)?"type":"(tool_result|tool_use|thinking)",` +
    String.raw`(?:"content":(?:\[\{"type":"text","text":)?")?)`,
);
/** Shorter lines parse about as fast. */
const MIN_CHARS = 200;
const ROW_END = /["\]}]\}\r?$/;
const NOTHING: Row = {};
const TOOL_CALL: Row = { type: "assistant", message: { content: [{ type: "tool_use" }] } };

/** A stand-in for a row whose content an audit does not need; `null` if it must be parsed. */
export function skim(line: string): Row | null {
  if (line.length < MIN_CHARS || !ROW_END.test(line.slice(-3))) return null;
  const head = HEAD.exec(line);
  if (!head) return null;
  const [{ length }, block] = head;
  const rest = line.slice(length);
  // Another row has run on from a torn one.
  if (rest.includes('{"parentUuid"')) return null;
  if (block === "tool_use") return TOOL_CALL;
  if (block === "thinking") return rest.includes('{"type":"t') ? null : NOTHING;
  const matters = block && (BACKGROUND_RESULT.test(rest) || rest.includes("[Request interrupted"));
  return matters ? null : NOTHING;
}
