import { dirname, resolve } from "node:path";
import type { Registration, Scope } from "../hosts/registration.ts";
import { list, modifiedAt, realPath, remove } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { type HostId, isHostId } from "../transcript/model.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { removePluginFolder } from "./plugin_folder.ts";
import { allReceipts, readReceipt, type Receipt, removeReceipt, writeReceipt } from "./receipts.ts";
import { readUserFile, removeUserFile, writeUserFile } from "../base/user_file.ts";
import { checkInside, checkWritable } from "./writable.ts";

/** One host's settings file in one scope. */
export interface Target {
  host: HostId;
  registration: Registration;
  scope: Scope;
  file: string;
}

/** A host's target in a scope, or `null` if it has no such scope. */
export function targetOf(host: HostId, scope: Scope): Target | null {
  const registration = REGISTRATIONS[host];
  const named = registration.file(scope);
  if (!named) return null;
  // A profile's variable may be relative or end in a slash, and a receipt goes by one spelling.
  const file = resolve(named);
  const receipt = allReceipts(scope.env).find((other) => resolve(other.file) === file);
  return { host, registration, scope, file: receipt?.file ?? file };
}

/** The flags of `install` that choose a target. */
export function flagsFor({ host, scope }: Pick<Target, "host" | "scope">): string[] {
  return ["--host", host, ...scope.project ? ["--project"] : []];
}

/** Each file that an install on this machine has edited, in any profile or project. */
export function installedTargets(env: Env): Target[] {
  return allReceipts(env).filter(({ host }) => isHostId(host)).map(({ host, project, file }) => (
    { host, registration: REGISTRATIONS[host], scope: { env, project }, file }
  ));
}

/** Whether a file holds entries of ours. One that cannot be read does not. */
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

/** What a file would hold had we never touched it; `null` if there would be no file. */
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

/** Notes how to undo the change of a file from its current text to `after`. */
function noteChange(target: Target, current: string | null, after: string): void {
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
    // Entries may come by a link, a sync or a generator. An upgrade must still find the profile.
    if (!dryRun && !scope.project) noteChange(target, current, after);
    return false;
  }
  checkInside(scope.project, file);
  checkWritable(file, current);
  if (dryRun) return true;
  noteChange(target, current, after);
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
