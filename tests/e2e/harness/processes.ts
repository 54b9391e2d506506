// Daemons and detached hooks leave the process tree, so a test's processes are known by their
// throwaway HOME, which nothing else on the machine has.

import { waitUntil } from "./wait.ts";

interface Process {
  pid: number;
  parent: number;
  name: string;
  state: string;
  /** Whether it is the alerts' process, which outlives every hook. */
  isAlerts: boolean;
}

function processesOf(home: string): Process[] {
  const pids = Array.from(Deno.readDirSync("/proc"), ({ name }) => Number(name)).filter(Boolean);
  return pids.flatMap((pid) => {
    try {
      const variables = Deno.readTextFileSync(`/proc/${pid}/environ`).split("\0");
      if (!variables.includes(`HOME=${home}`)) return [];
      const [, name, state, parent] = Deno.readTextFileSync(`/proc/${pid}/stat`).match(
        /\((.*)\) (.) (\d+)/,
      )!;
      const isAlerts = Deno.readTextFileSync(`/proc/${pid}/cmdline`).includes("alerts/alerts.js");
      return [{ pid, parent: Number(parent), name: name!, state: state!, isAlerts }];
    } catch {
      return []; // It has ended, or it is another user's.
    }
  });
}

/** Whether a Deno process is running that the test itself did not start. */
export function isHookRunning(home: string): boolean {
  return processesOf(home).some(({ name, parent, isAlerts }) =>
    name === "deno" && parent !== Deno.pid && !isAlerts
  );
}

/** The ids of the alerts' processes in this home. */
export function alertProcesses(home: string): number[] {
  return processesOf(home).filter(({ isAlerts }) => isAlerts).map(({ pid }) => pid);
}

/** Whether any process is computing, or waiting for a core to compute on. */
export function isComputing(home: string): boolean {
  return processesOf(home).some(({ state }) => state === "R");
}

/** Ends every process that runs in this throwaway home. */
export async function endProcesses(home: string): Promise<void> {
  await waitUntil(() => {
    const left = processesOf(home);
    for (const { pid } of left) {
      try {
        Deno.kill(pid, "SIGKILL");
      } catch {
        // It ended by itself.
      }
    }
    return left.length === 0;
  }, { what: "the test's processes to end" });
}
