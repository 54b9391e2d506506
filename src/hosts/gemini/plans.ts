// Gemini CLI's plan tool names only a file, and the file holds only the latest version. Each
// version is therefore rebuilt from the calls that wrote it.

import { objectOf, textOf } from "../../base/json.ts";

/** The markdown files that the agent has written, by name. */
export type Drafts = Map<string, string>;

function nameOf(path: unknown): string {
  return textOf(path)?.split(/[\\/]/).at(-1) ?? "";
}

/** Applies a successful tool call to the drafts. */
export function followEdit(drafts: Drafts, tool: unknown, input: unknown): void {
  const { file_path, content, old_string, new_string } = objectOf(input);
  const name = nameOf(file_path);
  if (!name.endsWith(".md")) return;
  if (tool === "write_file") drafts.set(name, textOf(content) ?? "");
  if (tool !== "replace") return;
  const [draft = "", old] = [drafts.get(name), textOf(old_string)];
  // If an edit cannot be applied, the draft is dropped so that a wrong plan is never shown.
  if (old && draft.includes(old)) drafts.set(name, draft.split(old).join(textOf(new_string) ?? ""));
  else drafts.delete(name);
}

/** A tool's input, with the plan that it names. */
export function withPlan(drafts: Drafts, input: unknown): unknown {
  const { plan_filename, plan_path } = objectOf(input);
  const name = nameOf(plan_filename ?? plan_path);
  return name ? { plan: drafts.get(name) ?? `The plan is in \`${name}\`.` } : input;
}
