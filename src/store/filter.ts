// The filter behind --since, --host and --folder.

import type { HostId } from "../transcript/model.ts";

/** Which sessions and times are wanted. A field that is left out matches everything. */
export interface Filter {
  /** In epoch milliseconds. */
  since?: number;
  hosts?: HostId[];
  /** Absolute paths or folder names. Each also matches the folders inside it. */
  folders?: string[];
}

/** A path in a form that compares the same on every system, with a slash at each end. */
function comparable(path: string): string {
  return `/${path}/`.replace(/[\\/]+/g, "/").normalize().toLowerCase();
}

function isInside(cwd: string, folder: string): boolean {
  const at = comparable(cwd).indexOf(comparable(folder));
  const isAbsolute = /^([A-Za-z]:)?[\\/]/.test(folder);
  return isAbsolute ? at === 0 : at >= 0;
}

/** Whether a session or a record passes a filter. `since` is checked only if it has a time. */
export function matchesFilter(
  { since, hosts, folders }: Filter,
  { host, cwd, ts }: { host: HostId; cwd: string | null; ts?: string },
): boolean {
  if (hosts && !hosts.includes(host)) return false;
  if (since !== undefined && Date.parse(ts ?? "") < since) return false;
  return !folders || folders.some((folder) => cwd && isInside(cwd, folder));
}
