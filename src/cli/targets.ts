// What `install` and `uninstall` share: choosing the scope, and reporting a file that was left alone.

import { homeDir } from "../config/paths.ts";
import type { Scope } from "../hosts/registration.ts";
import { Unwritable } from "../install/writable.ts";
import { type Args, UsageError } from "./command.ts";
import { note } from "./output.ts";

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
