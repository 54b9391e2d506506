// Prepares what a dialog or an error says for storage.

import { type DialogContent, withinLimit } from "../turn/dialog.ts";
import type { HostEvent } from "../turn/event.ts";
import type { HeldText } from "../turn/state.ts";

const MAX_ERROR_CHARS = 2000;

/** Beyond this many changed lines, a diff shows the whole old text and then the whole new text. */
const MAX_CHANGED_LINES = 2000;

async function withDiff({ edit, ...content }: DialogContent): Promise<DialogContent> {
  if (!edit) return content;
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch("", "", edit.before, edit.after, "", "", {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
  });
  const lines = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  const marked = (text: string, mark: string): string[] =>
    text ? text.split("\n").map((line) => mark + line) : [];
  const detail = (lines ?? [...marked(edit.before, "-"), ...marked(edit.after, "+")]).join("\n");
  return { ...content, detail };
}

/** The text of the dialog or error that an event reports, if it has any. */
export async function heldTextOf(event: HostEvent): Promise<HeldText | undefined> {
  if (event.kind !== "signal" && event.kind !== "stop") return undefined;
  if (event.content) return { content: withinLimit(await withDiff(event.content)) };
  const error = event.kind === "signal" && event.error?.message.slice(0, MAX_ERROR_CHARS);
  return error ? { error } : undefined;
}
