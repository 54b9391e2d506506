// A receipt records one edit of a settings file, so that an uninstall can restore it exactly.
// Settings files may hold keys. So a receipt is owner-only, and holds a copy of the file only if
// removing our entries would not restore it.

import { dataDir, type Env } from "../config/paths.ts";
import { list, readJson, remove, writeJson } from "../base/files.ts";
import type { HostId } from "../transcript/model.ts";
import { fingerprint } from "../base/fingerprint.ts";

/** The record of an install into one settings file, used to upgrade or undo it. */
export interface Receipt {
  v: 1;
  host: HostId;
  project: string | null;
  file: string;
  /** The earlier text. `null` if there was no file; absent if removing our entries restores it. */
  before?: string | null;
  /** The fingerprint of what we left in it. */
  after: string;
  /** The folders that were made for it, innermost first. */
  madeFolders: string[];
}

function receiptFile(env: Env, file: string): string {
  return `${dataDir(env)}/receipts/${fingerprint(file)}.json`;
}

/** The receipt for a settings file, or `null`. */
export function readReceipt(env: Env, file: string): Receipt | null {
  return readJson(receiptFile(env, file));
}

/** Stores a receipt. */
export function writeReceipt(env: Env, receipt: Receipt): void {
  writeJson(receiptFile(env, receipt.file), receipt);
}

/** Deletes a settings file's receipt. */
export function removeReceipt(env: Env, file: string): void {
  remove(receiptFile(env, file));
}

/** Every receipt, those of projects included. */
export function allReceipts(env: Env): Receipt[] {
  const dir = `${dataDir(env)}/receipts`;
  return list(dir).filter((name) => name.endsWith(".json"))
    .flatMap((name) => readJson<Receipt>(`${dir}/${name}`) ?? []);
}
