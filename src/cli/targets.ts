// What `install` and `uninstall` share: choosing the scope, and reporting a file that was left alone.

import type { Scope } from "../hosts/registration.ts";
import { Unwritable } from "../install/writable.ts";
import type { Args } from "./command.ts";
import { note } from "./output.ts";
import { projectFolder } from "./project.ts";

/** The user's scope, or with `--project` that of the current repository. */
export function scopeOf({ flags }: Args): Scope {
  return { env: Deno.env, project: flags.project ? projectFolder() : null };
}

/** Changes a file, or prints why it was left alone and what to do. Returns whether it succeeded. */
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
