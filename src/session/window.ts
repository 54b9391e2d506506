// Whether a host's process still runs. When it started tells it from a later one with its number:
// Linux has that in /proc, and macOS in `ps`.

import { list } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import type { WindowProcess } from "../turn/activity.ts";

/** In `/proc/PID/stat`, counted from the field after the program's name. */
const START_FIELD = 19;

const TICKS_PER_SECOND = 100;

/** A shorter command could be a chance part of any other. */
const MIN_COMMAND_CHARS = 6;

/** No host starts and calls a hook within this, so a list of processes is used again that long. */
const LIST_FRESH_MS = 250;

/** These files have no size, so they are read to their end. */
function readProc(path: string): string | null {
  try {
    return Deno.readTextFileSync(`/proc/${path}`);
  } catch {
    return null;
  }
}

/** When a process started; `null` if it is gone or has exited. */
function startOf(pid: number): string | null {
  const stat = readProc(`${pid}/stat`);
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && fields[0] !== "Z" ? fields[START_FIELD] ?? null : null;
}

/** The window that called a hook, from the variable that the launcher sets where it can see one. */
export function callingWindow(env: Env): WindowProcess | null {
  const [pid, start, boot, container = ""] = env.get("PLAIN_SPEAK_WINDOW")?.split(" ") ?? [];
  return start && boot ? { pid: Number(pid), start, boot, container } : null;
}

function exists(pid: number): boolean {
  try {
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

/** Every process, as its number and its start in the launcher's words. Empty if `ps` fails. */
function listProcesses(): Set<string> {
  try {
    const { stdout } = new Deno.Command("/bin/ps", {
      args: ["-A", "-o", "pid=", "-o", "lstart="],
      env: { LC_ALL: "C", TZ: "UTC0" },
    }).outputSync();
    const lines = new TextDecoder().decode(stdout).match(/\S.*\S/g) ?? [];
    return new Set(lines.map((line) => line.replace(/\s+/g, "-")));
  } catch {
    return new Set();
  }
}

let listed = { at: -Infinity, processes: new Set<string>() };

/** One run of `ps` serves all windows, and one that it has shown needs no other while it exists. */
function isListedByPs({ pid, start }: WindowProcess): boolean | null {
  if (!exists(pid)) return false;
  const name = `${pid}-${start}`;
  if (!listed.processes.has(name) && performance.now() - listed.at > LIST_FRESH_MS) {
    listed = { processes: listProcesses(), at: performance.now() };
  }
  return listed.processes.size ? listed.processes.has(name) : null;
}

let here: { boot: string | undefined; container: string | null } | undefined;

/** Whether a process that the launcher saw still runs; `null` if that cannot be told from here. */
export function isWindowOpen(window: WindowProcess): boolean | null {
  const { pid, start, boot, container } = window;
  if (boot === "ps") return isListedByPs(window);
  here ??= { boot: readProc("sys/kernel/random/boot_id")?.trim(), container: startOf(1) };
  if (!here.boot) return null;
  if (boot !== here.boot) return false;
  return container === (here.container ?? "") ? startOf(pid) === start : null;
}

/** Whether a process that a host names still runs. */
export function isProcessAlive({ pid, start }: { pid: number; start: string | null }): boolean {
  if (Deno.build.os !== "linux") return exists(pid);
  const started = startOf(pid);
  return started !== null && (start === null || start === started);
}

function childrenOf(pid: number): number[] {
  return list(`/proc/${pid}/task`)
    .flatMap((thread) => readProc(`${pid}/task/${thread}/children`)?.match(/\d+/g) ?? [])
    .map(Number);
}

/** Whether a window has started a command since some time, and it still runs. Linux only. */
export function isRunningCommand(window: WindowProcess, command: string, since: number): boolean {
  if (command.length < MIN_COMMAND_CHARS || !isWindowOpen(window)) return false;
  const bootedAt = Date.now() - parseFloat(readProc("uptime") ?? "") * 1000;
  return childrenOf(window.pid).some((pid) =>
    bootedAt + Number(startOf(pid)) / TICKS_PER_SECOND * 1000 > since &&
    readProc(`${pid}/cmdline`)?.replaceAll("\0", " ").includes(command)
  );
}
