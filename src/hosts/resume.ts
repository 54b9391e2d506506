import { tryStat } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import type { HostId } from "../transcript/model.ts";
import { isDemoSession } from "../turn/records.ts";
import { READERS } from "./readers.ts";

/** One word for sh, bash, zsh or fish. Fish reads a backslash inside quotes, so none stays there. */
export function shellWord(word: string): string {
  return /^[\w/][\w./:@-]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** Whether a word can stand on a command line as it is shown, and not be taken for an option. */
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

/** The folder to resume in. One that is gone would fail the `cd`, and with it the whole line. */
function folderOf({ host, cwd, transcript = null }: Resumable): string | null {
  if (!cwd || tryStat(cwd)) return cwd;
  const after = READERS[host].resume.folderAfter?.(cwd, transcript);
  if (after && tryStat(after)) return after;
  // With no transcript in sight either, the session may be on another machine or in a container.
  return transcript && tryStat(transcript) ? null : cwd;
}

/** What has the host look in the profile that holds a session, in this shell or a new one. */
function profileOf({ host, transcript }: Resumable, env: Env): string {
  const { resume: { profile }, places } = READERS[host];
  const folder = transcript && profile?.inPath.exec(transcript)?.[1];
  if (!folder || !isTypable(folder)) return "";
  const { variable } = profile!;
  const slashed = (path: string): string => path.replace(/[\\/]+/g, "/");
  const isFound = (env: Env): boolean =>
    places(env).some((place) => slashed(transcript).startsWith(slashed(place)));
  const isUsual = isFound({ get: (name) => name === variable ? undefined : env.get(name) });
  if (!isUsual) return `${variable}=${shellWord(folder)} `;
  // Naming the usual folder is not the same to Claude Code, which would look for its login there.
  return isFound(env) ? "" : `env -u ${variable} `;
}

/** The command that reopens a session in its folder, or `null` if there is no safe one. */
export function resumeCommand(at: Resumable, env: Env = Deno.env): string | null {
  const { host, session } = at;
  if (isDemoSession(session) || !isTypable(session)) return null;
  const resume = profileOf(at, env) + READERS[host].resume.command + shellWord(session);
  const folder = folderOf(at);
  return folder && isTypable(folder) ? `cd ${shellWord(folder)} && ${resume}` : resume;
}
