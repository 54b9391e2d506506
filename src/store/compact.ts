import { lock, openPrivate, readAt, remove, unlessMissing, writeAll } from "../base/files.ts";
import { recordsLock } from "./layout.ts";

/**
 * Rewrites a file of records with only the lines that `choose` keeps, while others append to it.
 * Writers wait only while the lines that came in meanwhile are copied over. The caller holds the
 * compact lock.
 */
export async function compactFile(
  root: string,
  path: string,
  choose: (lines: string[]) => string[],
): Promise<void> {
  using source = unlessMissing(() => Deno.openSync(path), null);
  if (!source) return;
  const bytes = readAt(source, 0, source.statSync().size);
  const whole = bytes.lastIndexOf(0x0a) + 1;
  const lines = new TextDecoder().decode(bytes.subarray(0, whole)).split("\n").slice(0, -1);
  const kept = choose(lines);
  if (kept.length === lines.length) return;

  const temporary = `${path}.tmp`;
  try {
    using copy = openPrivate(temporary, { write: true, truncate: true });
    writeAll(copy, kept.map((line) => `${line}\n`).join(""));
    copy.syncDataSync();
    using _held = await lock(recordsLock(root));
    const late = readAt(source, whole, source.statSync().size - whole);
    writeAll(copy, late);
    if (kept.length || late.length) Deno.renameSync(temporary, path);
    else remove(path);
  } finally {
    remove(temporary);
  }
}
