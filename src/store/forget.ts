import { list, lock, remove, writeJson } from "../base/files.ts";
import { initialState } from "../turn/state.ts";
import * as layout from "./layout.ts";
import { parseRecord } from "./read.ts";
import { keepLines } from "./replace.ts";
import { readState } from "./sessions.ts";

/** Deletes a session's decisions, output, state and scratch files. */
export async function forgetSession(root: string, key: layout.SessionKey): Promise<void> {
  using _compacting = await lock(layout.compactLock(root));
  // A damaged line cannot be parsed, but may still name its session.
  const fields = JSON.stringify({ host: key.host, session: key.session }).slice(1, -1);
  await keepLines(root, layout.decisionsFile(root), (line) => {
    const decision = parseRecord(line);
    return decision ? !layout.isSameSession(decision, key) : !line.includes(fields);
  });
  // Other sessions share this lock, so it is not held during the slow rewrite of the log.
  using _session = await lock(layout.sessionLock(root, key));
  const { switched } = readState(root, key);
  const scratch = layout.scratchDir(root);
  const files = [
    layout.outputFile(root, key),
    layout.sessionFile(root, key),
    layout.heldFile(root, key),
    ...list(scratch).filter((name) => name.startsWith(layout.scratchPrefix(key)))
      .map((name) => `${scratch}/${name}`),
  ];
  for (const path of files) [path, `${path}.tmp`].forEach(remove);
  // Forgetting a session must not switch it back on.
  if (switched === "off") {
    writeJson(layout.sessionFile(root, key), { ...initialState(key), switched });
  }
}

/** Deletes every stored reply and card. The decisions log holds no text, so it stays. */
export async function forgetReplies(root: string): Promise<void> {
  using _compacting = await lock(layout.compactLock(root));
  using _appending = await lock(layout.recordsLock(root));
  for (const path of layout.outputFiles(root)) [path, `${path}.tmp`].forEach(remove);
}
