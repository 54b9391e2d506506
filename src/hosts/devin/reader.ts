// Devin writes one ATIF document when a session exits.

import { xdgDir } from "../../config/paths.ts";
import { isRepairRequest } from "../../turn/wording.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { contentText } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";

function readAgent(builder: TurnBuilder, step: Payload): void {
  if (step.reasoning_content) builder.thinking(step.reasoning_content);
  builder.text(contentText(step.message));
  const calls = objectsOf(step.tool_calls);
  for (const call of calls) {
    builder.tool({ id: call.tool_call_id, name: call.function_name, input: call.arguments });
  }
  for (const { source_call_id: id, content } of objectsOf(objectOf(step.observation).results)) {
    builder.result(id, { result: contentText(content), failed: false });
  }
  if (!calls.length) builder.end("completed");
}

function readStep(builder: TurnBuilder, step: Payload): void {
  const text = contentText(step.message);
  builder.time = step.timestamp;
  if (step.source === "agent") readAgent(builder, step);
  else if (step.source === "user") builder.prompt({ text });
  else if (isRepairRequest(text)) builder.redrive(text);
  else builder.context(text);
}

/** Reads Devin's transcripts and exports. */
export const reader: HostReader = {
  claims: (row) => textOf(row.schema_version)?.startsWith("ATIF") ?? false,
  open: (builder) => (row) => {
    builder.info.id = textOf(row.session_id) ?? builder.info.id;
    builder.each(row, "steps", (step) => readStep(builder, step));
  },
  manySessions: true,
  places: (env) => [
    `${env.get("APPDATA") || xdgDir(env, "XDG_DATA_HOME", ".local/share")}/devin/cli/transcripts`,
  ],
  files: /\.json$/,
  resume: { command: "devin --resume " },
};
