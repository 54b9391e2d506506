// Lists processes with their terminals. Linux and macOS share one `ps` format. Windows has no
// terminal devices, so the list is empty there.

import { tryStat } from "../../base/files.ts";
import { forSystem } from "../os.ts";

/** A running process. */
export interface ListedProcess {
  pid: number;
  parent: number;
  /** Its terminal device, such as `/dev/pts/3`, or `null` if it has none. */
  device: string | null;
  /** The program's name. On macOS this is its full path. */
  program: string;
}

/** Every process, by its pid. */
export type ProcessList = ReadonlyMap<number, ListedProcess>;

/** A process's environment variables. */
export type Variables = Partial<Record<string, string>>;

const HAS_PS = forSystem({ linux: true, darwin: true, windows: false });
const HAS_PROC = forSystem({ linux: true, darwin: false, windows: false });

const COMMAND_TIMEOUT_MS = 10_000;

/** Runs a program and returns its output, or `null` if it is missing or fails. */
export async function outputOf(
  [program, ...args]: string[],
  env: Record<string, string> = {},
  timeoutMs = COMMAND_TIMEOUT_MS,
): Promise<string | null> {
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const options = { args, env, signal, stdin: "null", stderr: "null" } as const;
    const { success, stdout } = await new Deno.Command(program!, options).output();
    return success ? new TextDecoder().decode(stdout) : null;
  } catch {
    return null;
  }
}

/** Lists every process. */
export async function listProcesses(): Promise<ProcessList> {
  if (!HAS_PS) return new Map();
  const listing = await outputOf([
    "ps",
    "-A",
    "-ww",
    ...["pid", "ppid", "tty", "comm"].flatMap((column) => ["-o", `${column}=`]),
  ]);
  const lines = (listing ?? "").matchAll(/^ *(\d+) +(\d+) +(\S+) +(.+)$/gm);
  return new Map(lines.map(([, pid, parent, tty, program]) => [Number(pid), {
    pid: Number(pid),
    parent: Number(parent),
    device: tty!.startsWith("?") ? null : `/dev/${tty}`,
    program: program!.trim(),
  }]));
}

/** A process's program name, without its folder. */
export function nameOf({ program }: ListedProcess): string {
  // Linux cuts a name at 15 characters, which leaves "gnome-terminal-".
  return program.split("/").at(-1)!.replace(/-$/, "");
}

/** The variables in a line of `ps -E`, which separates them only by spaces. */
export function variablesInPsLine(line: string): Variables {
  const pairs = line.trim().matchAll(/ ([A-Za-z_]\w*)=(.*?)(?= [A-Za-z_]\w*=|$)/gs);
  return Object.fromEntries(pairs.map(([, name, value]) => [name, value]));
}

/** The environment that one of the user's own processes was started with. */
export async function variablesOf(pid: number): Promise<Variables> {
  if (!HAS_PROC) {
    return variablesInPsLine(
      await outputOf(["ps", "-Eww", "-o", "command=", "-p", `${pid}`]) ?? "",
    );
  }
  const text = await Deno.readTextFile(`/proc/${pid}/environ`).catch(() => "");
  return Object.fromEntries(text.split("\0").map((pair) => pair.split(/=(.*)/s, 2)));
}

/** The current folder of one of the user's own processes. */
export async function folderOf(pid: number): Promise<string | null> {
  if (HAS_PROC) return await Deno.readLink(`/proc/${pid}/cwd`).catch(() => null);
  const fields = await outputOf(["/usr/sbin/lsof", "-a", "-p", `${pid}`, "-d", "cwd", "-Fn"]);
  return /^n(.+)$/m.exec(fields ?? "")?.[1] ?? null;
}

/**
 * When a program last read input from a terminal, in epoch milliseconds. This is the device's
 * access time, which Linux updates at most once in 8 seconds.
 */
export function lastInputAt(device: string): number | null {
  return tryStat(device)?.atime?.getTime() ?? null;
}
