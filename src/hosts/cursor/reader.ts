// Cursor's lines have no ids, times or tool results. The file's name is the session's id.

import { homeDir } from "../../config/paths.ts";
import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { contentText, inTag } from "../shared/transcript/fields.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";
import type { HostReader } from "../shared/transcript/reader.ts";

/** Cursor puts this where it removed the model's reasoning. */
const TRAILER = "[REDACTED]";

function readAssistant(builder: TurnBuilder, content: unknown): void {
  const text = contentText(content, "\n\n").trimEnd();
  const said = builder.text(
    text.endsWith(TRAILER) ? text.slice(0, -TRAILER.length).trimEnd() : text,
  );
  const calls = objectsOf(content).filter((block) => block.type === "tool_use");
  for (const { id, name, input } of calls) builder.tool({ id, name, input });
  if (said && !calls.length) builder.end("completed");
}

function open(builder: TurnBuilder): (row: Payload) => void {
  return (row) => {
    const { content } = objectOf(row.message);
    if (row.role === "assistant") readAssistant(builder, content);
    else if (row.role === "user") {
      const text = contentText(content);
      builder.prompt({ text: (inTag(text, "user_query") ?? text).trim() });
    } else if (row.type === "turn_ended") {
      builder.close(
        row.status === "aborted" ? "interrupted" : row.status === "error" ? "error" : undefined,
      );
    }
  };
}

/** Reads Cursor's agent transcripts. */
export const reader: HostReader = {
  claims: (row) =>
    (row.role === "user" || row.role === "assistant") && "content" in objectOf(row.message),
  open,
  places: (env) => [`${homeDir(env)}/.cursor/projects`],
  files: /\/agent-transcripts\/(?!.*\/subagents\/).*\.jsonl$/,
  describe: (path) => ({ subagent: /[\\/]subagents[\\/][^\\/]+$/.test(path) }),
  resume: { command: "cursor-agent --resume " },
};
