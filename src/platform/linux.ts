// Linux describes its processes in /proc.

import { list } from "../base/files.ts";
import { isListedByPs, posix } from "./posix.ts";
import { spawnDetached } from "./processes.ts";
import type { ChildProcess, Platform, ProcessId, RecordedProcess } from "./types.ts";

/** The index of the start time in `/proc/PID/stat`, counted from the field after the name. */
const START_FIELD = 19;

const TICKS_PER_SECOND = 100;

function readProc(path: string): string | null {
  try {
    return Deno.readTextFileSync(`/proc/${path}`);
  } catch {
    return null;
  }
}

/** When a process started, in ticks since boot; `null` if it has exited. */
function startOf(pid: number): string | null {
  const stat = readProc(`${pid}/stat`);
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && fields[0] !== "Z" ? fields[START_FIELD] ?? null : null;
}

function isAlive({ pid, start }: ProcessId): boolean {
  const started = startOf(pid);
  return started !== null && (start === null || start === started);
}

let listing: { ticks: number; pids: Set<string> } | undefined;

/**
 * Whether a process had started and exited again before this program first listed /proc. The inbox
 * asks about hundreds of old processes, and a read that fails is slow.
 */
function exitedEarlier({ pid, start }: RecordedProcess): boolean {
  listing ??= {
    ticks: parseFloat(readProc("uptime") ?? "") * TICKS_PER_SECOND,
    pids: new Set(list("/proc")),
  };
  return Number(start) < listing.ticks - TICKS_PER_SECOND && !listing.pids.has(String(pid));
}

let machine: { boot: string | undefined; container: string } | undefined;

function isRecordedAlive(process: RecordedProcess): boolean | null {
  if (process.boot === "ps") return isListedByPs(process);
  machine ??= { boot: readProc("sys/kernel/random/boot_id")?.trim(), container: startOf(1) ?? "" };
  if (!machine.boot || process.boot === "windows") return null;
  if (process.boot !== machine.boot) return false;
  if (process.container !== machine.container) return null;
  return !exitedEarlier(process) && isAlive(process);
}

function childrenOf(pid: number): ChildProcess[] {
  const bootedAt = Date.now() - parseFloat(readProc("uptime") ?? "") * 1000;
  return list(`/proc/${pid}/task`)
    .flatMap((thread) => readProc(`${pid}/task/${thread}/children`)?.match(/\d+/g) ?? [])
    .map((child) => ({
      startedAt: bootedAt + Number(startOf(Number(child))) / TICKS_PER_SECOND * 1000,
      commandLine: readProc(`${child}/cmdline`)?.replaceAll("\0", " ") ?? "",
    }));
}

async function lockHolders(): Promise<Map<number, number>> {
  const table = await Deno.readTextFile("/proc/locks").catch(() => "");
  const locks = table.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) \w+:\w+:(\d+)/gm);
  return new Map([...locks].map(([, pid, inode]) => [Number(inode), Number(pid)]));
}

/** Linux. */
export const linux: Platform = {
  ...posix,
  isAlive,
  isRecordedAlive,
  childrenOf,
  lockHolders,
  openUrl: (url) => spawnDetached("xdg-open", [url]),
};
