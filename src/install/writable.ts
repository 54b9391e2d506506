// Finds out, without writing, whether a user's file can be replaced. A dry run needs that too.

import { accessSync, constants } from "node:fs";
import { dirname, relative } from "node:path";
import { pathExists, tryStat } from "../base/files.ts";

/** A file that is sound, but is not ours to change. Its entries have to be added at its source. */
export class Unwritable extends Error {}

/** A store that was installed without root lies under another folder. */
const PACKAGE_STORE = /\/(nix|gnu)\/store\//;
const WARNING_AT_TOP = /^(\s*(#|\/\/|\/?\*).*\n)*?\s*(#|\/\/|\/?\*).*\bdo not (edit|modify)\b/i;

function mayWrite(path: string): boolean {
  // Deno's check goes by the mode's bits, which do not bind root.
  if (Deno.uid() === 0) return true;
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function nearestExisting(path: string): string {
  return tryStat(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

function whyUnwritable(path: string, text: string | null): string | null {
  const real = Deno.realPathSync(nearestExisting(path));
  if (PACKAGE_STORE.test(real)) return `it is generated, and read-only (${real})`;
  if (text === null) return mayWrite(real) ? null : `the folder ${real} is read-only`;
  if (WARNING_AT_TOP.test(text.slice(0, 500))) return "it is generated, and says not to edit it";
  const { mode, uid } = Deno.statSync(real);
  // The system lets root write to anything, but a missing write bit is still the owner's wish.
  if ((mode && !(mode & 0o200)) || !mayWrite(real)) return "it is read-only";
  if (!mayWrite(dirname(real))) return `the folder ${dirname(real)} is read-only`;
  const me = Deno.uid();
  return me && uid !== me ? "it belongs to another user, and replacing it would change that" : null;
}

/** Throws, with the cause, unless a file that holds this text (`null`: none) can be replaced. */
export function checkWritable(path: string, text: string | null): void {
  const cause = whyUnwritable(path, text);
  if (cause) throw new Unwritable(cause);
}

/** Refuses a project's file that a link, which may have come with the repository, leads out of it. */
export function checkInside(project: string | null, path: string): void {
  if (!project) return;
  let existing = path;
  while (!pathExists(existing)) existing = dirname(existing);
  const real = tryStat(existing) && Deno.realPathSync(existing);
  if (real && !relative(Deno.realPathSync(project), real).startsWith("..")) return;
  throw new Error(`${existing} is a link that leads out of the project`);
}
