// Devin writes one ATIF document when a session exits.

import { xdgDir } from "../../config/paths.ts";
import { isRepairRequest } from "../../turn/wording.ts";
import { objectOf, objectsOf, textOf } from "../../base/json.ts";
import { contentText } from "../shared/transcript/fields.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { HostReader, Row } from "../shared/transcript/reader.ts";

function readAgent(log: TurnLog, step: Row): void {
  if (step.reasoning_content) log.thinking(step.reasoning_content);
  log.text(contentText(step.message));
  const calls = objectsOf(step.tool_calls);
  for (const call of calls) {
    log.tool({ id: call.tool_call_id, name: call.function_name, input: call.arguments });
  }
  for (const { source_call_id: id, content } of objectsOf(objectOf(step.observation).results)) {
    log.result(id, { result: contentText(content), failed: false });
  }
  if (!calls.length) log.end("completed");
}

function readStep(log: TurnLog, step: Row): void {
  const text = contentText(step.message);
  log.time = step.timestamp;
  if (step.source === "agent") readAgent(log, step);
  else if (step.source === "user") log.prompt({ text });
  else if (isRepairRequest(text)) log.redrive(text);
  else log.context(text);
}

/** Reads Devin's transcripts and exports. */
export const reader: HostReader = {
  claims: (row) => textOf(row.schema_version)?.startsWith("ATIF") ?? false,
  open: (log) => (row) => {
    log.info.id = textOf(row.session_id) ?? log.info.id;
    log.each(row, "steps", (step) => readStep(log, step));
  },
  manySessions: true,
  places: (env) => [
    `${env.get("APPDATA") || xdgDir(env, "XDG_DATA_HOME", ".local/share")}/devin/cli/transcripts`,
  ],
  files: /\.json$/,
  resume: { command: "devin --resume " },
};
