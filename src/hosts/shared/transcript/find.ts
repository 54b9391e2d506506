import { tryStat } from "../../../base/files.ts";
import type { Env } from "../../../config/paths.ts";
import { HOST_IDS, type HostId } from "../../../transcript/model.ts";
import { READERS } from "../../readers.ts";

/**
 * Every file at or under a path, sorted by name. Links are followed, but each folder is read once.
 * A path that cannot be listed is returned as a file, so that reading it reports the error.
 */
export function* filesUnder(path: string, seen: Set<string> = new Set()): Generator<string> {
  let entries: Deno.DirEntry[];
  try {
    entries = [...Deno.readDirSync(path)].sort((a, b) => a.name < b.name ? -1 : 1);
    const real = Deno.realPathSync(path);
    if (seen.has(real)) return;
    seen.add(real);
  } catch {
    return yield path;
  }
  for (const { name, isFile, isDirectory, isSymlink } of entries) {
    const child = `${path.replace(/[\\/]$/, "")}/${name}`;
    if (isFile) yield child;
    else if (isDirectory || (isSymlink && isOrdinary(child))) yield* filesUnder(child, seen);
  }
}

/** Whether a path is a file or a folder. Reading a pipe or a device might never end. */
function isOrdinary(path: string): boolean {
  const info = tryStat(path);
  return info !== null && (info.isFile || info.isDirectory);
}

/** The transcripts that every host, or one, keeps for this user. Subagents' files are left out. */
export function findTranscripts(env: Env, host?: HostId): string[] {
  return (host ? [host] : HOST_IDS).flatMap((id) => {
    const { places, files } = READERS[id];
    return places(env).filter(isOrdinary).flatMap((place) =>
      [...filesUnder(place)].filter((path) =>
        path === place || files.test(path.slice(place.length))
      )
    );
  });
}
