// Writes and removes a host's plugin folder. A folder without our marker text is not ours.

import { dirname } from "node:path";
import { list, remove, tryStat } from "../base/files.ts";
import { readUserFile, writeUserFile } from "../base/user_file.ts";
import type { PluginFolder } from "../hosts/registration.ts";
import { readInstalled } from "./deploy.ts";
import type { Target } from "./target.ts";
import { checkInside, checkWritable } from "./writable.ts";

function isOurs(folder: string, { mark }: PluginFolder): boolean {
  return readUserFile(`${folder}/${mark.file}`)?.includes(mark.text) ?? false;
}

/** Whether a folder has any file other than Finder's .DS_Store, which outlives an uninstall. */
function holdsFiles(folder: string): boolean {
  return list(folder).some((name) =>
    tryStat(`${folder}/${name}`)?.isDirectory
      ? holdsFiles(`${folder}/${name}`)
      : name !== ".DS_Store"
  );
}

/** The plugin folder beside a settings file, if it is there and is ours. */
export function ourPluginFolder({ registration: { plugin }, file }: Target): string | null {
  return plugin && isOurs(plugin.path(file), plugin) ? plugin.path(file) : null;
}

/** The plugin's files that are missing or out of date, each with the text it should have. */
export function stalePluginFiles(target: Target): [string, string][] {
  const { registration: { plugin }, scope, file } = target;
  if (!plugin) return [];
  const folder = plugin.path(file);
  if (!isOurs(folder, plugin) && holdsFiles(folder)) {
    throw new Error("it holds files that Plain Speak did not write; move them to another folder");
  }
  const program = readInstalled(scope.env)?.program ?? null;
  const stale: [string, string][] = [];
  for (const [name, content] of Object.entries(plugin.files(scope))) {
    const text = typeof content === "string"
      ? content
      : program && readUserFile(`${program}/${content.built}`);
    const path = `${folder}/${name}`;
    if (text !== null && text !== readUserFile(path)) stale.push([path, text]);
  }
  return stale;
}

/** Brings the plugin folder up to date. Returns whether that changed it, or would. */
export function updatePluginFolder(target: Target, dryRun: boolean): boolean {
  const stale = stalePluginFiles(target);
  for (const [path] of stale) {
    checkInside(target.scope.project, path);
    checkWritable(path, readUserFile(path));
  }
  if (!dryRun) { for (const [path, text] of stale) writeUserFile(path, text, 0o644); }
  return stale.length > 0;
}

function removeIfEmpty(folder: string): void {
  // We never make links, so a link is the user's.
  if (tryStat(folder) && !Deno.lstatSync(folder).isSymlink && !list(folder).length) remove(folder);
}

/** Deletes our files from the plugin folder, and each folder that held nothing else. */
export function removePluginFolder(target: Target): boolean {
  const folder = ourPluginFolder(target);
  if (!folder) return false;
  for (const name of Object.keys(target.registration.plugin!.files(target.scope))) {
    checkInside(target.scope.project, dirname(`${folder}/${name}`));
    remove(`${folder}/${name}`);
    removeIfEmpty(dirname(`${folder}/${name}`));
  }
  removeIfEmpty(folder);
  removeIfEmpty(dirname(folder));
  return true;
}
