// Shared by the plugins whose host has Node's modules.

import { watch } from "node:fs";
import fs from "node:fs/promises";
import { dirname } from "node:path";
import process from "node:process";
import { clearInterval, setInterval } from "node:timers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseSettings } from "../config/parse.ts";
import { type Env, userSettingsFile } from "../config/paths.ts";
import { resolveSettings, type SettingsFile } from "../config/resolve.ts";
import type { Settings } from "../config/schema.ts";
import { outboxFolder } from "../hosts/shared/outbox/protocol.ts";
import type { Runtime } from "./outbox.ts";

/** How often to check an outbox that cannot be watched. */
const POLL_MS = 250;

/** The host's environment variables. */
export const processEnv: Env = { get: (name) => process.env[name] };

/** Node's files and clock, for the outbox receiver. */
export const nodeRuntime: Runtime = {
  exists: (path) => fs.stat(path).then(() => true, () => false),
  list: (folder) => fs.readdir(folder),
  read: (path) => fs.readFile(path, "utf8"),
  async write(path, text) {
    await fs.mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await fs.writeFile(path, text, { mode: 0o600 });
  },
  remove: (path) => fs.rm(path),
  sleep: (ms) => sleep(ms),
  now: () => Date.now(),
};

/** Calls back whenever the outbox may have changed, until `signal` aborts. Never rejects. */
export async function watchOutbox(
  dataFolder: string,
  { signal, onChange }: { signal: AbortSignal; onChange(): void },
): Promise<void> {
  const outbox = outboxFolder(dataFolder);
  // Not recursive, so that an uninstalled data folder is not recreated.
  await fs.mkdir(outbox, { mode: 0o700 }).catch(() => {});
  if (signal.aborted) return;
  try {
    watch(outbox, { persistent: false, signal }, onChange).on("error", () => {});
  } catch {
    const timer = setInterval(onChange, POLL_MS).unref();
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  onChange();
}

/** The settings in the user's own file, which alone can switch answering and approvals. */
export async function readUserSettings(env: Env): Promise<Settings> {
  const path = userSettingsFile(env);
  const user = await fs.readFile(path).then(
    (bytes): SettingsFile => ({ path, text: new TextDecoder().decode(bytes) }),
    ({ code }) => code === "ENOENT" ? null : { path, unreadable: "cannot be read" },
  );
  return resolveSettings({ user, projects: [], variable: undefined }, parseSettings).settings;
}
