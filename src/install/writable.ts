// Finds out, without writing, whether a user's file can be replaced. A dry run needs that too.

import { accessSync, constants } from "node:fs";
import { dirname, relative } from "node:path";
import { pathExists, tryStat } from "../base/files.ts";

/** A valid file that we must not change. Its entries have to be added to its source. */
export class Unwritable extends Error {}

/** The Nix or Guix store. One that was installed without root is not at the top level. */
const PACKAGE_STORE = /\/(nix|gnu)\/store\//;
const WARNING_AT_TOP = /^(\s*(#|\/\/|\/?\*).*\n)*?\s*(#|\/\/|\/?\*).*\bdo not (edit|modify)\b/i;

function mayWrite(path: string): boolean {
  // Deno checks only the mode's bits, which do not apply to root.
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
  // Root can write to anything, but a missing write bit still shows what the owner wants.
  if ((mode && !(mode & 0o200)) || !mayWrite(real)) return "it is read-only";
  if (!mayWrite(dirname(real))) return `the folder ${dirname(real)} is read-only`;
  const me = Deno.uid();
  return me && uid !== me ? "it belongs to another user, and replacing it would change that" : null;
}

/** Throws if a file cannot be replaced. `text` is its content, or `null` if it does not exist. */
export function checkWritable(path: string, text: string | null): void {
  const cause = whyUnwritable(path, text);
  if (cause) throw new Unwritable(cause);
}

/** Throws if a link leads a project's file out of the project. A clone can contain such links. */
export function checkInside(project: string | null, path: string): void {
  if (!project) return;
  let existing = path;
  while (!pathExists(existing)) existing = dirname(existing);
  const real = tryStat(existing) && Deno.realPathSync(existing);
  if (real && !relative(Deno.realPathSync(project), real).startsWith("..")) return;
  throw new Error(`${existing} is a link that leads out of the project`);
}
