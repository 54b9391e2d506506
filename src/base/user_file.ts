// Reads and replaces files that belong to the user, such as an agent's settings.

import { dirname, resolve } from "node:path";
import { remove, rename, unlessMissing, writeAll } from "./files.ts";

/** A file's text with its byte-order mark, or `null` if it does not exist. */
export function readUserFile(path: string): string | null {
  const bytes = unlessMissing(() => Deno.readFileSync(path), null);
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("not UTF-8 text");
  }
}

/** Resolves symbolic links, even one to a file that does not exist yet. */
function target(path: string): string {
  const real = unlessMissing(() => Deno.realPathSync(path), null);
  if (real || !unlessMissing(() => Deno.lstatSync(path).isSymlink, false)) return real ?? path;
  return target(resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path)));
}

/**
 * Replaces a file atomically, so that a full disk or a kill leaves the old file intact. Its mode,
 * its owner and any symbolic link to it are kept. A new file gets `mode`.
 */
export function writeUserFile(path: string, text: string, mode = 0o600): void {
  const real = target(path);
  const old = unlessMissing(() => Deno.statSync(real), null);
  if (old?.mode && !(old.mode & 0o200)) throw new Error("read-only");
  Deno.mkdirSync(dirname(real), { recursive: true });
  const temporary = `${real}.${Deno.pid}.tmp`;
  try {
    {
      // A cloned repository could contain a symbolic link with this name.
      remove(temporary);
      using file = Deno.openSync(temporary, { write: true, createNew: true, mode });
      writeAll(file, text);
      file.syncSync();
    }
    // Files on Windows have no uid, and no mode to keep.
    if (old?.mode && old.uid !== null) {
      const made = Deno.statSync(temporary);
      if (made.uid !== old.uid || made.gid !== old.gid) Deno.chownSync(temporary, old.uid, old.gid);
      Deno.chmodSync(temporary, old.mode & 0o7777);
    }
    rename(temporary, real);
  } finally {
    remove(temporary);
  }
}

/** Deletes a file that we created. If the path is a symbolic link, the link is kept. */
export function removeUserFile(path: string): void {
  remove(target(path));
}
