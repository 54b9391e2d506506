// Some hosts take answers only after a change that the user must ask for with `install --answering`.
// Each such change leaves an owner-only record, which `uninstall` uses to undo it.

import { resolve } from "node:path";
import { list, readJson, realPath, remove, writeJson } from "../../base/files.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { dataDir, type Env } from "../../config/paths.ts";
import type { HostId } from "../../transcript/model.ts";

/** One host's folder, such as `~/.qwen`. */
export interface SetupTarget {
  host: HostId;
  folder: string;
}

/** What a setup can use. */
export interface SetupContext extends SetupTarget {
  env: Env;
  /** Runs the host's own command and returns its output. Throws if it fails. */
  runHost(args: string[], variables: Record<string, string>): string;
}

/** The change that lets one host take answers. Applying it twice changes nothing more. */
export interface AnsweringSetup {
  /** What it changes, as lines for the user. */
  describe(folder: string): string[];
  apply(context: SetupContext): void;
  /** Calls `warn` about anything harmless that it has to leave behind. */
  undo(context: SetupContext, warn: (line: string) => void): void;
}

function recordsFolder(env: Env): string {
  return `${dataDir(env)}/answering`;
}

function recordFile(env: Env, { host, folder }: SetupTarget): string {
  return `${recordsFolder(env)}/${host}.${fingerprint(realPath(resolve(folder)))}.json`;
}

/** The record of a folder's setup, or `null` if it has not been set up. */
export function readSetup<T>(env: Env, target: SetupTarget): T | null {
  return readJson<T>(recordFile(env, target));
}

/** Records a folder's setup, with the host's own fields. */
export function writeSetup(env: Env, { host, folder }: SetupTarget, fields: object): void {
  writeJson(recordFile(env, { host, folder }), { host, folder: realPath(folder), ...fields });
}

/** Deletes the record of a folder's setup. */
export function removeSetup(env: Env, target: SetupTarget): void {
  remove(recordFile(env, target));
}

/** Every folder that has been set up. */
export function allSetups(env: Env): SetupTarget[] {
  return list(recordsFolder(env)).filter((name) => name.endsWith(".json"))
    .flatMap((name) => readJson<SetupTarget>(`${recordsFolder(env)}/${name}`) ?? [])
    .map(({ host, folder }) => ({ host, folder }));
}
