// On Windows, release 0.2.0 kept its files under `HOME`, which can differ from `USERPROFILE`.
// Setup moves the records and settings from there.

import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { lock, remove, tryReadText, tryStat } from "../base/files.ts";
import { objectOf, parseJson } from "../base/json.ts";
import { writeUserFile } from "../base/user_file.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { installerFor } from "../platform/install/mod.ts";
import type { Os } from "../platform/os.ts";
import { recordsLock } from "../store/layout.ts";
import { commandPath, hasOurCommand } from "./command.ts";

/** Merges two files of records into the second, oldest record first. */
function mergeRecords(from: string, to: string): void {
  const lines = [from, to].flatMap((path) => tryReadText(path)?.match(/[^\n]+/g) ?? []);
  const sorted = [...new Set(lines)]
    .map((line) => ({ line, time: Date.parse(String(objectOf(parseJson(line)).ts)) || 0 }))
    .sort((a, b) => a.time - b.time);
  writeUserFile(to, sorted.map(({ line }) => `${line}\n`).join(""));
}

async function moveRecords(from: string, to: string): Promise<void> {
  using _lock = await lock(recordsLock(to));
  for (const name of readdirSync(from, { recursive: true, encoding: "utf8" })) {
    const [source, target] = [join(from, name), join(to, name)];
    if (!tryStat(source)?.isFile || name.startsWith("locks")) continue;
    if (name.endsWith(".jsonl")) mergeRecords(source, target);
    else cpSync(source, target, { force: false, preserveTimestamps: true });
  }
  try {
    remove(from);
  } catch {
    // An old process may still have a file open. Merging the rest again later is harmless.
  }
}

/** Moves our files out of each former home folder. Returns the record folders that it emptied. */
export async function moveFromFormerHomes(env: Env, os?: Os): Promise<string[]> {
  const moved = [];
  for (const home of installerFor(os).formerHomes(env)) {
    const former: Env = { get: (name) => /^(HOME|USERPROFILE)$/.test(name) ? home : env.get(name) };
    // That command would go on starting the old program.
    if (hasOurCommand(former, os)) remove(commandPath(former, os));
    const [oldSettings, settings] = [userSettingsFile(former), userSettingsFile(env)];
    if (tryStat(oldSettings) && !tryStat(settings)) cpSync(oldSettings, settings);
    if (stateDir(former) === stateDir(env) || !tryStat(stateDir(former))) continue;
    await moveRecords(stateDir(former), stateDir(env));
    moved.push(stateDir(former));
  }
  return moved;
}
