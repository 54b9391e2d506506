// macOS has no /proc, so what is known of a process comes from `ps`.

import { isListedByPs, posix } from "./posix.ts";
import { pidExists, spawnDetached } from "./processes.ts";
import type { Platform } from "./types.ts";

/** macOS. */
export const darwin: Platform = {
  ...posix,
  isAlive: ({ pid }) => pidExists(pid),
  isRecordedAlive: (process) => process.boot === "ps" ? isListedByPs(process) : null,
  childrenOf: () => [],
  lockHolders: () => Promise.resolve(new Map()),
  openUrl: (url) => spawnDetached("open", [url]),
};
