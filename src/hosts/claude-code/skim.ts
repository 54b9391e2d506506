// Tool calls, their results, reasoning and housekeeping are most of a session's bytes, and an audit
// needs none of their content. A line is passed over only if it is plainly one whole such row.

import type { Payload } from "../../base/json.ts";
import { mayHoldCard } from "../../card/markers.ts";

/** How the result of a tool that goes on in the background opens. */
export const BACKGROUND_RESULT = new RegExp(
  "^(Async agent launched|Spawned successfully|Monitor started|Workflow launched in|" +
    "Command (running in background|was manually backgrounded|did not complete .{0,50}background))",
);

/** Some of an object's plain fields, which end at its first nested value. */
const FIELDS = String.raw`(?:"\w+":(?:"[^"]*"|[\w.]+),){0,16}?`;
/** How the rows open that say nothing of a turn's reply. */
const IDLE_HEADS = [
  String.raw`"type":"(?!user"|assistant"|system"|attachment"|last-prompt".*"rewound")`,
  String.raw`"subtype":"stop_hook_summary"`,
  String.raw`"attachment":\{"type":"(?!hook_add|hook_block|plan_mode_exit|queued_command)`,
];
/** How a message opens, up to its first block's type or the start of any result. */
const BLOCK_HEAD = String.raw`"isSidechain":(true|false),${FIELDS}"message":\{${FIELDS}` +
  String.raw`"content":\[\{(?:"tool_use_id":"[^"]*",)?` +
  String.raw`"type":"(tool_result|tool_use|thinking|text)",` +
  String.raw`(?:"content":(?:\[\{"type":"text","text":)?")?`;
const HEAD = new RegExp(String.raw`^\{${FIELDS}(?:${IDLE_HEADS.join("|")}|${BLOCK_HEAD})`);
/** A whole row with no nested value. */
const FLAT_ROW = /^\{(?:"\w+":(?:"[^"\\]*"|true|false|null|\d+)(?:,(?=")|\}\r?$))+$/;
/** A shorter line has to be a flat row, or be parsed. */
const MIN_CHARS = 200;
/** How a row ends: on a text or a nested value, or a snapshot's on its `isSnapshotUpdate`. */
const ROW_END = /(?:["\]}]|Update":\w+)\}\r?$/;
const NOTHING: Payload = {};
const TOOL_CALL: Payload = { type: "assistant", message: { content: [{ type: "tool_use" }] } };
const SUBAGENT_TOOL_CALL: Payload = { ...TOOL_CALL, isSidechain: true };

/** Whether a row of text is the agent's, holds no card, and has a tool call right after it. */
function isNarration(line: string, head: string, following: string): boolean {
  const end = head.includes('"role":"assistant"') ? following.indexOf("\n") : -1;
  return end > 0 && skim(following.slice(0, end), "") === TOOL_CALL && !mayHoldCard(line);
}

/** A stand-in for a row whose content an audit does not need; `null` if it must be parsed. */
export function skim(line: string, following: string): Payload | null {
  const seemsWhole = line.length < MIN_CHARS ? FLAT_ROW.test(line) : ROW_END.test(line.slice(-15));
  const head = seemsWhole && HEAD.exec(line);
  if (!head) return null;
  const [{ length }, sidechain, block] = head;
  const rest = line.slice(length);
  // Another row has run on from a torn one.
  if (rest.includes('{"parentUuid"')) return null;
  if (block === "text") return isNarration(line, head[0], following) ? NOTHING : null;
  if (block === "tool_use") return sidechain === "true" ? SUBAGENT_TOOL_CALL : TOOL_CALL;
  if (block === "thinking") return rest.includes('{"type":"t') ? null : NOTHING;
  const matters = block && (BACKGROUND_RESULT.test(rest) || rest.includes("[Request interrupted"));
  return matters ? null : NOTHING;
}
