// Cursor's lines have no ids, times or tool results. The file's name is the session's id.

import { homeDir } from "../../config/paths.ts";
import { objectOf, objectsOf } from "../../base/json.ts";
import { contentText, inTag } from "../shared/transcript/fields.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { HostReader, Row } from "../shared/transcript/reader.ts";

/** Stands where Cursor took the model's reasoning out. */
const TRAILER = "[REDACTED]";

function readAssistant(log: TurnLog, content: unknown): void {
  const text = contentText(content, "\n\n").trimEnd();
  const said = log.text(text.endsWith(TRAILER) ? text.slice(0, -TRAILER.length).trimEnd() : text);
  const calls = objectsOf(content).filter((block) => block.type === "tool_use");
  for (const { id, name, input } of calls) log.tool({ id, name, input });
  if (said && !calls.length) log.end("completed");
}

function open(log: TurnLog): (row: Row) => void {
  return (row) => {
    const { content } = objectOf(row.message);
    if (row.role === "assistant") readAssistant(log, content);
    else if (row.role === "user") {
      const text = contentText(content);
      log.prompt({ text: (inTag(text, "user_query") ?? text).trim() });
    } else if (row.type === "turn_ended") {
      log.close(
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
