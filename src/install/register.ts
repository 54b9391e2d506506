// Adds our entries to a host's settings file, and takes them out again.

import { dirname } from "node:path";
import { list, modifiedAt, realPath, remove } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { readUserFile, removeUserFile, writeUserFile } from "../base/user_file.ts";
import type { Registration } from "../hosts/registration.ts";
import { removePluginFolder } from "./plugin_folder.ts";
import { allReceipts, readReceipt, type Receipt, removeReceipt, writeReceipt } from "./receipts.ts";
import type { Target } from "./target.ts";
import { checkInside, checkWritable } from "./writable.ts";

/** Whether a file holds our entries. A file that cannot be read counts as having none. */
export function holdsOurEntries({ registration, file }: Target): boolean {
  try {
    return registration.events(readUserFile(file) ?? "").length > 0;
  } catch {
    return false;
  }
}

function missingFolders(file: string): string[] {
  const folder = dirname(file);
  return modifiedAt(folder) === null ? [folder, ...missingFolders(folder)] : [];
}

/** A file's content without our edits, or `null` if the file would not exist. */
function withoutOurs(
  text: string | null,
  registration: Registration,
  receipt: Receipt | null,
): string | null {
  // A file that never held our entries need not parse.
  if (!text?.includes("plain-speak")) return text;
  if (receipt?.after !== fingerprint(text)) return registration.remove(text) || null;
  return receipt.before === undefined ? registration.remove(text) : receipt.before;
}

/** Records how to undo the change of a file from its current text to `after`. */
function saveReceipt(target: Target, current: string | null, after: string): void {
  const { host, registration, scope, file } = target;
  const others = allReceipts(scope.env);
  const earlier = readReceipt(scope.env, file);
  const beside = others.find((other) => dirname(other.file) === dirname(file));
  // Two profiles may share one file through a link.
  const shared = others.find((other) => realPath(other.file) === realPath(file));
  const before = withoutOurs(current, registration, earlier ?? shared ?? null);
  writeReceipt(scope.env, {
    v: 1,
    host,
    project: scope.project,
    file,
    before: registration.remove(after) === before ? undefined : before,
    after: fingerprint(after),
    madeFolders: (earlier ?? beside)?.madeFolders ?? missingFolders(file),
  });
}

/** Puts our entries in a settings file. Returns whether that changed it, or would. */
export function register(target: Target, dryRun: boolean): boolean {
  const { registration, scope, file } = target;
  const current = readUserFile(file);
  const after = registration.add(current ?? "", scope);
  if (after === current) {
    // The entries may have come from a link, a sync or a generator. Upgrades need the receipt.
    if (!dryRun && !scope.project) saveReceipt(target, current, after);
    return false;
  }
  checkInside(scope.project, file);
  checkWritable(file, current);
  if (dryRun) return true;
  saveReceipt(target, current, after);
  writeUserFile(file, after, scope.project ? 0o644 : 0o600);
  return true;
}

/** Takes our entries out of a settings file, with its plugin folder. Returns whether there were any. */
export function unregister(target: Target): boolean {
  const { registration, scope, file } = target;
  const current = readUserFile(file);
  const receipt = readReceipt(scope.env, file);
  const restored = withoutOurs(current, registration, receipt);
  if (restored !== current) {
    checkInside(scope.project, file);
    checkWritable(file, current);
    if (restored === null) removeUserFile(file);
    else writeUserFile(file, restored);
  }
  const hadPlugin = removePluginFolder(target);
  for (const folder of receipt?.madeFolders ?? []) if (!list(folder).length) remove(folder);
  removeReceipt(scope.env, file);
  return restored !== current || hadPlugin;
}
