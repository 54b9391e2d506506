// Runs programs for a benchmark. Memory and processor time are 0 where the system does not tell.

import { fileURLToPath } from "node:url";

/** The checkout, with a closing slash. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
const TICKS_PER_SECOND = 100;

/** What a run took. */
export interface Run {
  seconds: number;
  /** Processor time on all cores. */
  cpuSeconds: number;
  stdout: string;
  /** Peak resident memory. */
  megabytes: number;
}

/** A file under /proc, or `""` if there is none. */
export function procFile(pid: number | string, name: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${name}`);
  } catch {
    return "";
  }
}

/** The most memory that a running process has held. */
export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(procFile(pid, "status"))?.[1] ?? 0) / 1000;
}

/** How much a running process has read. */
export function bytesRead(pid: number): number {
  return Number(/rchar: (\d+)/.exec(procFile(pid, "io"))?.[1] ?? 0);
}

/** The processor time of a running process, or of all its children that have ended. */
export function cpuSeconds(pid: number, whose: "own" | "children" = "own"): number {
  const fields = procFile(pid, "stat").split(") ")[1]?.split(" ") ?? [];
  const [user = 0, system = 0] = fields.slice(whose === "own" ? 11 : 13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Starts a program; with `home`, in that home and a cleared environment. */
export function spawn(
  [program, ...args]: string[],
  home?: string,
  stdout: "piped" | "null" = "piped",
): Deno.ChildProcess {
  const isolation = home ? { clearEnv: true, env: { HOME: home, DENO_NO_UPDATE_CHECK: "1" } } : {};
  return new Deno.Command(program!, { args, cwd: home ?? ROOT, stdout, ...isolation }).spawn();
}

/** Runs a program to its end. In a home of its own it may exit 1, as on a finding. */
export async function run(
  command: string[],
  home?: string,
  output: "piped" | "null" = "piped",
): Promise<Run> {
  const cpuBefore = cpuSeconds(Deno.pid, "children");
  const start = performance.now();
  const child = spawn(command, home, output);
  let megabytes = 0;
  const watch = setInterval(() => megabytes = Math.max(megabytes, peakMegabytes(child.pid)), 20);
  const stdout = output === "piped" ? await child.stdout.text() : "";
  const { code } = await child.status;
  clearInterval(watch);
  if (code > (home ? 1 : 0)) throw new Error(`${command.join(" ")} exited with ${code}`);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, cpuSeconds: cpuSeconds(Deno.pid, "children") - cpuBefore, megabytes, stdout };
}
