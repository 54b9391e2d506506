import { compactFile } from "./compact.ts";
import { list, lock, remove } from "../base/files.ts";
import * as layout from "./layout.ts";
import { parseRecord } from "./read.ts";

/** Deletes all that is held on a session: decisions, output, state and scratch. */
export async function forgetSession(root: string, key: layout.SessionKey): Promise<void> {
  using _compacting = await lock(layout.compactLock(root));
  using _session = await lock(layout.sessionLock(root, key));
  // A torn line cannot be parsed, but still names its session.
  const names = JSON.stringify({ host: key.host, session: key.session }).slice(1, -1);
  await compactFile(root, layout.decisionsFile(root), (lines) => {
    return lines.filter((line) => {
      const record = parseRecord(line);
      return record
        ? record.host !== key.host || record.session !== key.session
        : !line.includes(names);
    });
  });
  const scratch = layout.scratchDir(root);
  const files = [
    layout.outputFile(root, key),
    layout.sessionFile(root, key),
    layout.heldFile(root, key),
    ...list(scratch).filter((name) => name.startsWith(layout.scratchPrefix(key)))
      .map((name) => `${scratch}/${name}`),
  ];
  for (const path of files) [path, `${path}.tmp`].forEach(remove);
}
