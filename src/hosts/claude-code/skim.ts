// A fast path for `check`. Most of a session's bytes are tool calls, results, reasoning and
// metadata, whose content it does not need. A line is skipped only if it is clearly one such row.

import type { Payload } from "../../base/json.ts";
import { mayHoldCard } from "../../card/markers.ts";

/** The start of the result of a tool that continues in the background. */
export const BACKGROUND_RESULT = new RegExp(
  "^(Async agent launched|Spawned successfully|Monitor started|Workflow launched in|" +
    "Command (running in background|was manually backgrounded|did not complete .{0,50}background))",
);

/** Matches an object's leading fields, up to its first nested value. */
const FIELDS = String.raw`(?:"\w+":(?:"[^"]*"|[\w.]+),){0,16}?`;
/** The starts of rows that do not affect a turn's reply. */
const IDLE_HEADS = [
  String.raw`"type":"(?!user"|assistant"|system"|attachment"|last-prompt".*"rewound")`,
  String.raw`"subtype":"stop_hook_summary"`,
  String.raw`"attachment":\{"type":"(?!hook_add|hook_block|plan_mode_exit|queued_command)`,
];
/** The start of a message, up to its first block's type or the start of a result. */
const BLOCK_HEAD = String.raw`"isSidechain":(true|false),${FIELDS}"message":\{${FIELDS}` +
  String.raw`"content":\[\{(?:"tool_use_id":"[^"]*",)?` +
  String.raw`"type":"(tool_result|tool_use|thinking|text)",` +
  String.raw`(?:"content":(?:\[\{"type":"text","text":)?")?`;
const HEAD = new RegExp(String.raw`^\{${FIELDS}(?:${IDLE_HEADS.join("|")}|${BLOCK_HEAD})`);
/** A whole row with no nested value. */
const FLAT_ROW = /^\{(?:"\w+":(?:"[^"\\]*"|true|false|null|\d+)(?:,(?=")|\}\r?$))+$/;
/** A shorter line is skipped only if it is a flat row. */
const MIN_CHARS = 200;
/** The end of a complete row: a text, a nested value, or a snapshot's `isSnapshotUpdate`. */
const ROW_END = /(?:["\]}]|Update":\w+)\}\r?$/;
const NOTHING: Payload = {};
const TOOL_CALL: Payload = { type: "assistant", message: { content: [{ type: "tool_use" }] } };
const SUBAGENT_TOOL_CALL: Payload = { ...TOOL_CALL, isSidechain: true };

/** Whether a row of text is the agent's, holds no card, and has a tool call right after it. */
function isNarration(line: string, head: string, following: string): boolean {
  const end = head.includes('"role":"assistant"') ? following.indexOf("\n") : -1;
  return end > 0 && skim(following.slice(0, end), "") === TOOL_CALL && !mayHoldCard(line);
}

/** A small substitute for a row whose content is not needed, or `null` if it must be parsed. */
export function skim(line: string, following: string): Payload | null {
  const seemsWhole = line.length < MIN_CHARS ? FLAT_ROW.test(line) : ROW_END.test(line.slice(-15));
  const head = seemsWhole && HEAD.exec(line);
  if (!head) return null;
  const [{ length }, sidechain, block] = head;
  const rest = line.slice(length);
  // A half-written row is followed by another row on the same line.
  if (rest.includes('{"parentUuid"')) return null;
  if (block === "text") return isNarration(line, head[0], following) ? NOTHING : null;
  if (block === "tool_use") return sidechain === "true" ? SUBAGENT_TOOL_CALL : TOOL_CALL;
  if (block === "thinking") return rest.includes('{"type":"t') ? null : NOTHING;
  const matters = block && (BACKGROUND_RESULT.test(rest) || rest.includes("[Request interrupted"));
  return matters ? null : NOTHING;
}
