// What `install` and `uninstall` share: choosing hosts, and reporting a file that was left alone.

import { nearest } from "../config/nearest.ts";
import { homeDir } from "../config/paths.ts";
import type { Scope } from "../hosts/registration.ts";
import { Unwritable } from "../install/writable.ts";
import { HOST_IDS, type HostId, isHostId } from "../transcript/model.ts";
import { type Args, UsageError } from "./command.ts";
import { note } from "./output.ts";

/** The hosts named with `--host`; none if it was not given. */
export function namedHosts({ flags }: Args): HostId[] {
  const words = [flags.host ?? []].flat().flatMap((word) => String(word).toLowerCase().split(","));
  return words.map((word) => {
    if (isHostId(word)) return word;
    const hint = `did you mean ${nearest(word, HOST_IDS)}? Hosts: ${HOST_IDS.join(", ")}`;
    throw new UsageError(`Unknown host "${word}"; ${hint}`);
  });
}

/** The user's scope, or with `--project` that of the current folder. */
export function scopeOf({ flags }: Args): Scope {
  if (!flags.project) return { env: Deno.env, project: null };
  if (Deno.realPathSync(homeDir(Deno.env)) === Deno.realPathSync(".")) {
    throw new UsageError("This is your home folder, not a project; leave out --project");
  }
  return { env: Deno.env, project: Deno.cwd() };
}

/** Makes a change to a file, or says why it was left alone and what to do. Returns which. */
export function attempt(
  file: string,
  change: () => void,
  ifUnwritable = "Make it writable, then run this again.",
): boolean {
  try {
    change();
    return true;
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    const fix = error instanceof Unwritable ? ifUnwritable : "Correct that, then run this again.";
    note(`plain-speak: left ${file} alone: ${cause}. ${fix}`);
    return false;
  }
}
