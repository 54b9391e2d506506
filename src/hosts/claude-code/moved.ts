// A transcript lies in a folder named after the project's, and follows the session when that
// changes: into a worktree, and back out when the worktree is removed.

import { list, parentOf, tryStat } from "../../base/files.ts";
import { lastRow } from "../../base/json_lines.ts";
import { textOf } from "../../base/json.ts";
import { NAME_BYTES } from "../shared/transcript/fields.ts";

/** The new path of a transcript that has moved. */
export function findMoved(path: string): string | null {
  const folder = parentOf(path);
  const projects = parentOf(folder);
  if (!/[\\/]projects$/.test(projects)) return null;
  const places = list(projects).map((name) => `${projects}/${name}${path.slice(folder.length)}`);
  return places.find((place) => tryStat(place)?.isFile) ?? null;
}

/** The folder that a session continued in after its own was deleted. */
export function folderAfter(cwd: string, transcript: string | null): string | null {
  const repository = /^(.+)[\\/]\.claude[\\/]worktrees[\\/]/.exec(cwd)?.[1];
  if (repository || !transcript) return repository ?? null;
  // The user's own hook may have put the worktree anywhere.
  const path = tryStat(transcript) ? transcript : findMoved(transcript);
  return textOf(lastRow(path, /"type": ?"relocated"/, NAME_BYTES).relocatedCwd);
}
