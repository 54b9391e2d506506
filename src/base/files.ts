// File operations. New files are private, and writes are safe against a kill at any moment.

import { parseJson } from "./json.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The folder that holds a path. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")));
}

/** Runs a file operation, and returns `fallback` if the file does not exist. */
export function unlessMissing<T, F>(operation: () => T, fallback: F): T | F {
  try {
    return operation();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      return fallback;
    }
    throw error;
  }
}

/** Opens a file. Creates it and its folders if needed, with access for their owner only. */
export function openPrivate(path: string, options: Deno.OpenOptions): Deno.FsFile {
  const open = (): Deno.FsFile => Deno.openSync(path, { create: true, mode: 0o600, ...options });
  const file = unlessMissing(open, null);
  if (file) return file;
  Deno.mkdirSync(parentOf(path), { recursive: true, mode: 0o700 });
  return open();
}

/** Writes all of a text or of some bytes. */
export function writeAll(
  file: { writeSync(bytes: Uint8Array): number },
  content: string | Uint8Array,
): void {
  const bytes = typeof content === "string" ? encoder.encode(content) : content;
  for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
}

/** Reads `length` bytes from `offset`, or as many as there are. */
export function readAt(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let at = 0;
  for (let count; at < length && (count = file.readSync(bytes.subarray(at)));) at += count;
  return bytes.subarray(0, at);
}

/** The pauses between attempts to rename, in milliseconds. */
const RENAME_PAUSES = [10, 20, 50, 100, 200, 400, 800];

/**
 * Renames a file or folder, and retries while access is denied. On Windows a virus scanner or the
 * search indexer can hold a new file open for a moment.
 */
export function rename(from: string, to: string): void {
  for (const pause of RENAME_PAUSES) {
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      const { code } = error as { code?: string };
      if (code !== "EPERM" && code !== "EACCES" && code !== "EBUSY") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  Deno.renameSync(from, to);
}

/** Replaces a file atomically. The caller must be its only writer, or hold a lock. */
export function writeJson(path: string, value: unknown): void {
  {
    using file = openPrivate(`${path}.tmp`, { write: true, truncate: true });
    writeAll(file, JSON.stringify(value));
  }
  rename(`${path}.tmp`, path);
}

/** Reads a file that {@linkcode writeJson} wrote, or `null` if it is missing or damaged. */
export function readJson<T>(path: string): T | null {
  const text = unlessMissing(() => Deno.readTextFileSync(path), null);
  return text === null ? null : parseJson(text.replace(/^\ufeff/, "")) as T | null;
}

/** Deletes a file or a folder, if it exists. */
export function remove(path: string): void {
  unlessMissing(() => Deno.removeSync(path, { recursive: true }), null);
}

/** The names in a folder. A missing folder has none. */
export function list(dir: string): string[] {
  return unlessMissing(() => Array.from(Deno.readDirSync(dir), (entry) => entry.name), []);
}

/** Whether a path exists. A broken symbolic link counts. */
export function pathExists(path: string): boolean {
  return unlessMissing(() => Boolean(Deno.lstatSync(path)), false);
}

/** When a file last changed, in epoch milliseconds, or `null` if it does not exist. */
export function modifiedAt(path: string): number | null {
  return unlessMissing(() => Deno.statSync(path).mtime?.getTime() ?? null, null);
}

/**
 * Takes an exclusive lock, held until the file is closed. The system releases it if the process
 * dies. Waiting does not block timers, so a hook's deadline still applies.
 */
export async function lock(path: string): Promise<Deno.FsFile> {
  const file = openPrivate(path, { write: true });
  if (!file.tryLockSync(true)) await file.lock(true);
  return file;
}

/** Like `Deno.statSync`, but returns `null` on any error. */
export function tryStat(path: string): Deno.FileInfo | null {
  try {
    return Deno.statSync(path);
  } catch {
    return null;
  }
}

/** Resolves symbolic links. Returns the path unchanged on any error. */
export function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return path;
  }
}

/** Opens a regular file to read, or returns `null`. A pipe or a device could block for ever. */
export function tryOpen(path: string | null): Deno.FsFile | null {
  try {
    return path && Deno.statSync(path).isFile ? Deno.openSync(path) : null;
  } catch {
    return null;
  }
}

/** The text of a small regular file, or `null` if it cannot be read. */
export function tryReadText(path: string): string | null {
  using file = tryOpen(path);
  return file && decoder.decode(readAt(file, 0, file.statSync().size));
}

/** A string that changes whenever the file does. It is empty for a missing file. */
export function fileVersion(path: string | null): string {
  const file = path && tryStat(path);
  return file ? `${file.size}.${file.mtime?.getTime()}` : "";
}
