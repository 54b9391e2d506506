// Claude Code keeps a file for each of its windows. Its format is not documented, so every field
// may be missing or mean something new.

import { list, tryReadText, tryStat } from "../../base/files.ts";
import { objectOf, objectsOf, parseJson, textOf } from "../../base/json.ts";
import { rowsBackward } from "../../base/json_lines.ts";
import type { Monitor, Report, ToolCall } from "../monitor.ts";
import { toolDetail } from "../shared/transcript/fields.ts";

/** By `waitingFor`, or by `status` when it waits for nothing. */
const STATES = new Map<unknown, Report["state"]>([
  ["busy", "busy"],
  ["idle", "idle"],
  ["permission prompt", "permission"],
  ["input needed", "question"],
]);

/** How far back a subagent's waiting call can lie. */
const CALL_BYTES = 2 ** 20;

function reportIn(path: string): Report[] {
  const file = tryStat(path);
  const fields = objectOf(file?.isFile && parseJson(tryReadText(path) ?? ""));
  const { pid, status, waitingFor, statusUpdatedAt, procStart } = fields;
  const session = textOf(fields.sessionId);
  if (!session || typeof pid !== "number" || !Number.isInteger(pid) || pid < 1) return [];
  const isNamed = fields.nameSource === "user" || fields.nameSource === "auto";
  return [{
    session,
    // Until it has a real name, a session is called after its folder.
    name: isNamed ? textOf(fields.name) ?? undefined : undefined,
    process: { pid, start: /^\d+$/.test(String(procStart)) ? String(procStart) : null },
    state: STATES.get(status === "waiting" ? waitingFor : status) ?? null,
    at: typeof statusUpdatedAt === "number" ? statusUpdatedAt : file?.mtime?.getTime() ?? 0,
  }];
}

function reports(profile: string): Report[] {
  const folder = `${profile}/sessions`;
  try {
    return list(folder).filter((name) => name.endsWith(".json"))
      .flatMap((name) => reportIn(`${folder}/${name}`));
  } catch {
    return [];
  }
}

function subagentCalls(transcript: string, agent: string): ToolCall[] {
  const path = `${transcript.replace(/\.jsonl$/, "")}/subagents/agent-${agent}.jsonl`;
  const blocks = [...rowsBackward(path, /"tool_(use|result)"/, CALL_BYTES)].reverse()
    .filter(({ type }) => type === "user" || type === "assistant")
    .flatMap(({ message }) => objectsOf(objectOf(message).content));
  const answered = new Set(blocks.map((block) => block.tool_use_id));
  return blocks.filter(({ type }) => type === "tool_use").map(({ id, name, input }) => (
    { name: String(name), detail: toolDetail(input), result: answered.has(id) ? "" : null }
  ));
}

/** Reads the live state of Claude Code's windows. */
export const monitor: Monitor = { reports, subagentCalls };
