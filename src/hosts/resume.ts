import { tryStat } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import { platform } from "../platform/mod.ts";
import type { PastedCommand } from "../platform/types.ts";
import type { HostId } from "../transcript/model.ts";
import { isDemoSession } from "../turn/records.ts";
import { READERS } from "./readers.ts";

/** Whether a word shows truthfully on a command line and cannot be taken for an option. */
function isTypable(word: string): boolean {
  return /^[^-]/.test(word) && !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(word);
}

/** A session, and where its hooks last saw it. */
interface Resumable {
  host: HostId;
  session: string;
  cwd: string | null;
  transcript?: string | null;
}

/** The folder to resume in. A deleted folder is left out, because its `cd` would fail. */
function folderOf({ host, cwd, transcript = null }: Resumable): string | null {
  if (!cwd || tryStat(cwd)) return cwd;
  const after = READERS[host].resume.folderAfter?.(cwd, transcript);
  if (after && tryStat(after)) return after;
  // If the transcript is missing too, the session may be on another machine or in a container.
  return transcript && tryStat(transcript) ? null : cwd;
}

/** The variable that points the host at the profile that holds a session, if one is needed. */
function profileOf({ host, transcript }: Resumable, env: Env): PastedCommand["variable"] {
  const { resume: { profile }, places } = READERS[host];
  const folder = transcript && profile?.inPath.exec(transcript)?.[1];
  if (!folder || !isTypable(folder)) return undefined;
  const { variable } = profile!;
  const slashed = (path: string): string => path.replace(/[\\/]+/g, "/");
  const isFound = (env: Env): boolean =>
    places(env).some((place) => slashed(transcript).startsWith(slashed(place)));
  const isUsual = isFound({ get: (name) => name === variable ? undefined : env.get(name) });
  if (!isUsual) return { name: variable, value: folder };
  // The default folder is never named, because Claude Code would then look for its login there.
  return isFound(env) ? undefined : { name: variable, value: null };
}

/** The command that reopens a session in its folder, or `null` if there is no safe one. */
export function resumeCommand(at: Resumable, env: Env = Deno.env): string | null {
  const { host, session } = at;
  if (isDemoSession(session) || !isTypable(session)) return null;
  const folder = folderOf(at);
  // The host's command ends in a space or in `=`, and the id completes its last word.
  const words = READERS[host].resume.command.split(" ");
  return platform.formatCommand({
    words: words.with(-1, words.at(-1) + session),
    folder: folder && isTypable(folder) ? folder : undefined,
    variable: profileOf(at, env),
  });
}
